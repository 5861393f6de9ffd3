#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace ludolab::tab {

/// The five throws of the sticks, and how many of the 16 equally likely falls give each.
inline constexpr int kThrows = 5;
inline constexpr std::array<int, kThrows> kThrowSteps = {1, 2, 3, 4, 6};
inline constexpr std::array<int, kThrows> kThrowWeights = {4, 6, 4, 1, 1};

constexpr bool throws_again(int sticks) {
  return kThrowSteps[sticks] != 2 && kThrowSteps[sticks] != 3;
}

/// The throw that each of the 16 falls gives.
inline constexpr auto kThrowOfFall = [] {
  std::array<std::uint8_t, 16> throws{};
  auto* next = throws.begin();
  for (std::uint8_t sticks = 0; sticks < kThrows; ++sticks) {
    next = std::fill_n(next, kThrowWeights[sticks], sticks);
  }
  return throws;
}();

}  // namespace ludolab::tab
