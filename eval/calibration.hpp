#pragma once

#include <array>
#include <span>

namespace ludolab {

/// How near to 0 or 1 a score without a proof may come. The log keeps six decimals.
inline constexpr double kLeastEstimate = 1e-6;

/// The game progress and the search depth at which a score was found.
struct ScoreSource {
  double progress = 0;  ///< of the game, from 0 to 1
  int depth = 0;        ///< of the search; 0 for a static evaluation
  int seats = 2;
};

/// Platt scaling: maps a search's score to the mean result that such a score really leads to.
///
/// Weights are fitted to choose moves, often by predicting the final lead, so their log-odds have a
/// scale of their own. The calibration is a linear map of the log-odds. It varies with the game's
/// progress and with the search's depth, since deeper searches convert more of an advantage. The
/// map is strictly increasing, so it changes no choice of move and can be inverted.
struct Calibration {
  /// Evenly spaced points of the game's progress, between which the line is interpolated.
  static constexpr int kKnots = 5;
  static constexpr double kLeastSlope = 0.001;
  static constexpr double kLargestNumber = 1000;
  static constexpr double kLargestGrowth = 3;

  std::array<double, kKnots> slopes = {1, 1, 1, 1, 1};
  std::array<double, kKnots> offsets = {};  ///< in log-odds, for the seat that searched
  double growth = 0;  ///< a slope is multiplied by ((1 + depth) / 4) to this power

  friend bool operator==(const Calibration&, const Calibration&) = default;
  [[nodiscard]] bool is_identity() const { return *this == Calibration(); }

  /// The result is at least `kLeastEstimate` from 0 and from 1.
  [[nodiscard]] double apply(double score, const ScoreSource& source) const;
  /// The inverse of `apply`. Scores of 0 and 1 are proofs, and stay unchanged.
  [[nodiscard]] double undo(double score, const ScoreSource& source) const;

  /// Returns the calibration for a static evaluation, which has none of a search's optimism to
  /// correct.
  [[nodiscard]] Calibration without_offsets() const { return {slopes, {}, growth}; }
};

/// A score before calibration, and how the game ended for the seat that gave it.
struct ScoredPosition {
  float score;
  float progress;
  int depth;
  float result;
};

/// Fits a calibration by minimising the cross-entropy with L-BFGS. The positions of one game share
/// their result, so the number of `games` sets the weight of the data against the prior.
Calibration fit_calibration(std::span<const ScoredPosition> positions, int seats, double games);

}  // namespace ludolab
