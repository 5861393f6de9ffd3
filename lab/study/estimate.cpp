#include "ludolab/lab/study/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace ludolab::lab {
namespace {

/// The 97.5% point. From four degrees of freedom on, Fisher's series is within 2%.
double students_t(double freedom) {
  constexpr std::array<double, 3> kFirst = {12.706, 4.303, 3.182};
  if (freedom < 4) {
    return kFirst[static_cast<std::size_t>(freedom) - 1];
  }
  const double z = kZ95;
  return z + (std::pow(z, 3) + z) / (4 * freedom) +
         (5 * std::pow(z, 5) + 16 * std::pow(z, 3) + 3 * z) / (96 * freedom * freedom);
}

}  // namespace

Estimate Mean::amount(double independent) const {
  constexpr double kRounding = 1e-9;
  const double freedom = count_ * independent - 1 + kRounding;
  if (freedom < 1) {
    return {value(), 0, HUGE_VAL};
  }
  const double variance = squares_ / count_ - value() * value();
  if (variance <= kRounding * value() * value()) {
    // By the rule of three, up to this share of games may be unlike all that were seen.
    const double unseen = 3 / (freedom + 1);
    return {value(), value() * std::max(1 - unseen, 0.0),
            value() + std::max(value(), 1.0) * unseen};
  }
  const double error = students_t(freedom) * std::sqrt(variance / freedom);
  return {value(), std::max(value() - error, 0.0), value() + error};
}

Estimate Mean::share(double independent, double z) const {
  const double count = count_ * independent + z * z;
  const double centre = (sum_ * independent + z * z / 2) / count;
  const double variance = (squares_ * independent + z * z / 2) / count - centre * centre;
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

std::string amount_text(const Estimate& amount) {
  const int decimals = amount.value < 100 ? 1 : 0;
  if (std::isinf(amount.high)) {
    return fmt::format("{:.{}f} (no interval)", amount.value, decimals);
  }
  return fmt::format("{0:.{3}f} ({1:.{3}f}–{2:.{3}f})", amount.value, amount.low, amount.high,
                     decimals);
}

}  // namespace ludolab::lab
