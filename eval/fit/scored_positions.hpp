#pragma once

#include <span>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/eval/any_features.hpp"
#include "ludolab/eval/calibration.hpp"

namespace ludolab {

/// Gathers the scores of self-play with the results that followed, to calibrate them.
class ScoredPositions {
 public:
  ScoredPositions(const AnyGame& game, const AnyFeatures& features)
      : game_(game), features_(features) {}

  /// `by_player` has the calibrations that the scores have been through. Proofs are left out, and
  /// so are forfeits and games without a result.
  void add(GameRecord record, std::span<const Calibration> by_player);

  [[nodiscard]] std::int64_t games() const { return games_; }
  [[nodiscard]] Calibration fit() const;
  /// The expected calibration error: the mean gap between score and result, over ten bins of the
  /// score that are weighted by their size.
  [[nodiscard]] double error_with(const Calibration& calibration) const;

 private:
  const AnyGame& game_;
  const AnyFeatures& features_;
  std::vector<ScoredPosition> positions_;
  std::int64_t games_ = 0;
};

}  // namespace ludolab
