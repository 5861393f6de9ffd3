#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace ludolab {

/// UCT's functions of a count of visits, and PUCT's priors. Most counts are small, and those are
/// looked up.
class VisitTables {
 public:
  VisitTables();

  [[nodiscard]] double inverse_root(std::uint32_t visits) const {
    return visits < kTabled ? inverse_roots_[visits] : 1 / std::sqrt(visits);
  }

  [[nodiscard]] double root_of_logarithm(std::uint32_t visits) const {
    return visits < kTabled ? roots_of_logarithms_[visits] : std::sqrt(std::log(visits));
  }

  /// A prior in one byte, from its logarithm, and back.
  static std::uint8_t prior_code_of(double log_prior) {
    return static_cast<std::uint8_t>(std::lround(std::min(-log_prior * kStepsInANat, 255.0)));
  }
  [[nodiscard]] double prior(std::uint8_t prior_code) const { return priors_[prior_code]; }

 private:
  static constexpr double kStepsInANat = 24;
  static constexpr std::uint32_t kTabled = 2048;

  std::array<double, 256> priors_{};
  std::array<double, kTabled> inverse_roots_{};
  std::array<double, kTabled> roots_of_logarithms_{};
};

inline const VisitTables kVisitTables;

}  // namespace ludolab
