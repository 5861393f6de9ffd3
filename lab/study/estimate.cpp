#include "ludolab/lab/study/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

namespace ludolab::lab {
namespace {

/// The 97.5% quantile of Student's t distribution. From four degrees of freedom on, Fisher's series
/// is within 2%.
double t_quantile(double degrees_of_freedom) {
  constexpr std::array<double, 3> kFirst = {12.706, 4.303, 3.182};
  if (degrees_of_freedom < 4) {
    return kFirst[static_cast<std::size_t>(degrees_of_freedom) - 1];
  }
  const double z = kZ95;
  return z + (std::pow(z, 3) + z) / (4 * degrees_of_freedom) +
         (5 * std::pow(z, 5) + 16 * std::pow(z, 3) + 3 * z) /
             (96 * degrees_of_freedom * degrees_of_freedom);
}

}  // namespace

Estimate SampleMean::t_interval(double effective_fraction) const {
  constexpr double kRounding = 1e-9;
  const double degrees_of_freedom = count_ * effective_fraction - 1 + kRounding;
  if (degrees_of_freedom < 1) {
    return {value(), 0, HUGE_VAL};
  }
  const double variance = squares_ / count_ - value() * value();
  if (variance <= kRounding * value() * value()) {
    // All samples are equal. By the rule of three, up to this share of games may still differ from
    // them.
    const double unseen = 3 / (degrees_of_freedom + 1);
    return {value(), value() * std::max(1 - unseen, 0.0),
            value() + std::max(value(), 1.0) * unseen};
  }
  const double error = t_quantile(degrees_of_freedom) * std::sqrt(variance / degrees_of_freedom);
  return {value(), std::max(value() - error, 0.0), value() + error};
}

Estimate SampleMean::agresti_coull_interval(double effective_fraction, double z) const {
  const double count = count_ * effective_fraction + z * z;
  const double centre = (sum_ * effective_fraction + z * z / 2) / count;
  const double variance = (squares_ * effective_fraction + z * z / 2) / count - centre * centre;
  const double error = z * std::sqrt(variance / count);
  return {value(), std::clamp(centre - error, 0.0, value()),
          std::clamp(centre + error, std::min(value(), 1.0), 1.0)};
}

std::string share_text(const Estimate& share) {
  if (std::isinf(share.high)) {
    return fmt::format("{:.0f}% (no interval)", 100 * share.value);
  }
  const int decimals = share.high - share.low < 0.025 ? 1 : 0;
  return fmt::format("{0:.{3}f}% ({1:.{3}f}–{2:.{3}f})", 100 * share.value, 100 * share.low,
                     100 * share.high, decimals);
}

std::string mean_text(const Estimate& mean) {
  const int decimals = mean.value < 100 ? 1 : 0;
  if (std::isinf(mean.high)) {
    return fmt::format("{:.{}f} (no interval)", mean.value, decimals);
  }
  return fmt::format("{0:.{3}f} ({1:.{3}f}–{2:.{3}f})", mean.value, mean.low, mean.high, decimals);
}

}  // namespace ludolab::lab
