#pragma once

#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/core/games/othello/regions.hpp"
#include "ludolab/eval/nnue/input_layout.hpp"

namespace ludolab::othello {

/// Three planes for each seat: its interior discs, its frontier discs and its legal moves.
class Inputs {
 public:
  static constexpr bool kWithFeatures = false;

  explicit Inputs(const Othello& /*game*/) {}

  static InputLayout layout();

  static Seat write(const Othello::State& state, InputBits bits) {
    const Discs frontier = around(~(state.own | state.enemy));
    const auto write_seat = [&](Seat seat, Discs discs, Discs moves) {
      bits.set_word(kPlanes * seat, discs & ~frontier);
      bits.set_word(kPlanes * seat + 1, discs & frontier);
      bits.set_word(kPlanes * seat + 2, moves);
    };
    write_seat(state.side, state.own, state.legal);
    write_seat(1 - state.side, state.enemy, Kernel::moves(state.enemy, state.own));
    return state.side;
  }

 private:
  static constexpr int kPlanes = 3;
};

}  // namespace ludolab::othello
