#include "ludolab/lab/study/estimate.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace ludolab::lab {
namespace {

/// Fisher's series, which is within 2% from four degrees of freedom on.
double students_t(double freedom) {
  const double z = kZ95;
  return z + (std::pow(z, 3) + z) / (4 * freedom) +
         (5 * std::pow(z, 5) + 16 * std::pow(z, 3) + 3 * z) / (96 * freedom * freedom);
}

}  // namespace

Estimate Mean::amount(double independent) const {
  const double freedom = std::max(count_ * independent - 1, 1.0);
  const double variance = std::max(squares_ / count_ - value() * value(), 0.0);
  const double error = students_t(freedom) * std::sqrt(variance / freedom);
  // The rule of three bounds what was never seen.
  return {value(), std::max(value() - error, 0.0), sum_ == 0 ? 3 / freedom : value() + error};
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
  const int decimals = share.high - share.low < 0.025 ? 1 : 0;
  return fmt::format("{0:.{3}f}% ({1:.{3}f}–{2:.{3}f})", 100 * share.value, 100 * share.low,
                     100 * share.high, decimals);
}

std::string amount_text(const Estimate& amount) {
  const int decimals = amount.value < 100 ? 1 : 0;
  return fmt::format("{0:.{3}f} ({1:.{3}f}–{2:.{3}f})", amount.value, amount.low, amount.high,
                     decimals);
}

}  // namespace ludolab::lab
