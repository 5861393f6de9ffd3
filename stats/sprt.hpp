#pragma once

#include <span>
#include <string_view>
#include <utility>

namespace ludolab {

/// The generalised sequential probability ratio test of "elo0" against "elo1".
struct Sprt {
  enum class Model { kNormalized, kLogistic };
  enum class Verdict { kUndecided, kH0, kH1 };

  static constexpr double kWidestBound = 1000;

  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;  ///< the chance to accept H1 when the truth is elo0
  double beta = 0.05;   ///< the chance to accept H0 when the truth is elo1
  Model model = Model::kNormalized;

  /// The exact log-likelihood ratio. `counts` run worst first: three for games, or five for pairs.
  [[nodiscard]] double llr(std::span<const double> counts) const;

  /// Wald's thresholds, at which H0 and H1 are accepted.
  [[nodiscard]] std::pair<double, double> llr_bounds() const;
  [[nodiscard]] Verdict verdict(double ratio) const;
};

std::string_view name_of(Sprt::Model model);
std::string_view name_of(Sprt::Verdict verdict);

}  // namespace ludolab
