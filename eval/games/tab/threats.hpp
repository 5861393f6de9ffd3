#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "ludolab/core/games/tab/tab.hpp"

namespace ludolab::tab {

/// The enemy stacks that one seat's pieces could reach, in that seat's view.
struct Threats {
  Threats(const Tab& game, const Tab::State& state, Seat seat) {
    game.generator().for_each_threat(state, seat, [&](int steps, int cell) {
      const int height = game.generator().stack_at(state, seat, cell).height;
      tallest[steps] = static_cast<std::uint8_t>(std::max<int>(tallest[steps], height));
      ++routes[steps];
      targets[steps][row_of(cell)] |= bit_of(cell);
    });
  }

  // All are by the number of steps.
  std::array<std::uint8_t, 8> tallest{};
  std::array<std::uint8_t, 8> routes{};
  std::array<std::array<RowBits, kMaxRows>, 8> targets{};
};

}  // namespace ludolab::tab
