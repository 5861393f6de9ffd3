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
  VisitTables() {
    for (std::size_t surprise = 0; surprise < priors_.size(); ++surprise) {
      priors_[surprise] = std::exp(-static_cast<double>(surprise) / kStepsInANat);
    }
    for (std::uint32_t visits = 1; visits < kTabled; ++visits) {
      inverse_roots_[visits] = 1 / std::sqrt(visits);
      roots_of_logarithms_[visits] = std::sqrt(std::log(visits));
    }
  }

  [[nodiscard]] double inverse_root(std::uint32_t visits) const {
    return visits < kTabled ? inverse_roots_[visits] : 1 / std::sqrt(visits);
  }

  [[nodiscard]] double root_of_logarithm(std::uint32_t visits) const {
    return visits < kTabled ? roots_of_logarithms_[visits] : std::sqrt(std::log(visits));
  }

  /// A prior in one byte, from its logarithm, and back.
  static std::uint8_t surprise_of(double log_prior) {
    return static_cast<std::uint8_t>(std::lround(std::min(-log_prior * kStepsInANat, 255.0)));
  }
  [[nodiscard]] double prior(std::uint8_t surprise) const { return priors_[surprise]; }

 private:
  static constexpr double kStepsInANat = 24;
  static constexpr std::uint32_t kTabled = 2048;

  std::array<double, 256> priors_{};
  std::array<double, kTabled> inverse_roots_{};
  std::array<double, kTabled> roots_of_logarithms_{};
};

inline const VisitTables kVisitTables;

}  // namespace ludolab
