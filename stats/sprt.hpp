#pragma once

#include <span>
#include <string_view>
#include <utility>

namespace ludolab {

/// The generalised sequential probability ratio test (GSPRT) of H0, an Elo difference of `elo0`,
/// against H1, one of `elo1`.
struct Sprt {
  enum class Model { kNormalized, kLogistic };
  enum class Verdict { kUndecided, kH0, kH1 };

  static constexpr double kWidestBound = 1000;

  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;  ///< the probability of accepting H1 when H0 is true
  double beta = 0.05;   ///< the probability of accepting H0 when H1 is true
  Model model = Model::kNormalized;

  /// The exact log-likelihood ratio (LLR). `counts` are trinomial (games) or pentanomial (game
  /// pairs), from the lowest score to the highest.
  [[nodiscard]] double llr(std::span<const double> counts) const;

  /// Wald's thresholds, at which H0 and H1 are accepted.
  [[nodiscard]] std::pair<double, double> llr_bounds() const;
  [[nodiscard]] Verdict verdict(double ratio) const;

  /// Wald's average sample number from these counts on: the further games or pairs that a verdict
  /// takes on average. That depends on the true Elo, so this gives its least and its greatest value
  /// over the 95% confidence interval. The counts must not all be 0.
  [[nodiscard]] std::pair<double, double> expected_samples_left(
      std::span<const double> counts) const;
};

std::string_view name_of(Sprt::Model model);
std::string_view name_of(Sprt::Verdict verdict);

}  // namespace ludolab
