#include "ludolab/lab/study/estimate.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ludolab/stats/student.hpp"

namespace ludolab::lab {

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
  // Beyond this many, the critical value hardly changes, and its series only gets longer.
  const auto whole_degrees = static_cast<int>(std::min(degrees_of_freedom, 10'000.0));
  const double error =
      student_critical_value(0.05, whole_degrees) * std::sqrt(variance / degrees_of_freedom);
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
