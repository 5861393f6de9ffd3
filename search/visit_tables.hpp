#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace ludolab {

/// UCT's functions of a count of visits. Most counts are small, and those are looked up.
class VisitTables {
 public:
  VisitTables() {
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

 private:
  static constexpr std::uint32_t kTabled = 2048;

  std::array<double, kTabled> inverse_roots_{};
  std::array<double, kTabled> roots_of_logarithms_{};
};

inline const VisitTables kVisitTables;

}  // namespace ludolab
