#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace ludolab {

/// Lookup tables for UCT's functions of small visit counts, and for PUCT's priors.
class VisitTables {
 public:
  VisitTables();

  [[nodiscard]] double inverse_sqrt(std::uint32_t visits) const {
    return visits < kTableSize ? inverse_sqrts_[visits] : 1 / std::sqrt(visits);
  }

  [[nodiscard]] double sqrt_log(std::uint32_t visits) const {
    return visits < kTableSize ? sqrt_logs_[visits] : std::sqrt(std::log(visits));
  }

  /// Quantises a prior's logarithm to one byte. `prior` decodes it.
  static std::uint8_t prior_code_of(double log_prior) {
    return static_cast<std::uint8_t>(std::lround(std::min(-log_prior * kCodesPerNat, 255.0)));
  }
  [[nodiscard]] double prior(std::uint8_t prior_code) const { return priors_[prior_code]; }

 private:
  static constexpr double kCodesPerNat = 24;
  static constexpr std::uint32_t kTableSize = 2048;

  std::array<double, 256> priors_{};
  std::array<double, kTableSize> inverse_sqrts_{};
  std::array<double, kTableSize> sqrt_logs_{};
};

inline const VisitTables kVisitTables;

}  // namespace ludolab
