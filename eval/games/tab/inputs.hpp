#pragma once

#include <algorithm>

#include "ludolab/core/games/tab/tab.hpp"
#include "ludolab/eval/nnue/input_layout.hpp"

namespace ludolab::tab {

/// Three planes for each seat, along its own track: its converted pieces, its unconverted ones, and
/// its stacks of several. Then the throws in hand.
class Inputs {
 public:
  static constexpr bool kWithFeatures = true;

  explicit Inputs(const Tab& game) : track_(game.track()) {}

  [[nodiscard]] InputLayout layout() const;

  [[nodiscard]] Seat write(const Tab::State& state, InputBits bits) const {
    for (const Seat seat : {0, 1}) {
      const Side& side = state.sides[seat];
      const int first = seat * kPlanes * kCells;
      bits.set_word((first + kCells) / 64, side.unconverted);
      for (int row = 0; row < track_.rows(); ++row) {
        for_each_bit(side.converted[row], [&](int step) {
          const int cell = cell_at(row, step);
          const bool is_tall = state.stacks[track_.view(seat, cell)].height > 1;
          bits.set(first + (is_tall ? 2 * kCells : 0) + cell);
        });
      }
    }
    for (int sticks = 0; sticks < kThrows; ++sticks) {
      const auto in_hand = std::min<std::uint32_t>(state.unspent[sticks], kMostThrows);
      if (in_hand > 0) {
        bits.set(2 * kPlanes * kCells + (state.side * kThrows + sticks) * kMostThrows + in_hand -
                 1);
      }
    }
    return state.side;
  }

 private:
  static constexpr int kPlanes = 3;
  static constexpr int kMostThrows = 3;

  const Track& track_;
};

}  // namespace ludolab::tab
