#pragma once

#include "ludolab/core/games/xiangqi/xiangqi.hpp"
#include "ludolab/eval/nnue/input_layout.hpp"

namespace ludolab::xiangqi {

/// Piece-square inputs: a plane for each kind of piece of each seat. Black sees the board upside
/// down, and the one symmetry mirrors the files.
class Inputs {
 public:
  static constexpr bool kWithFeatures = false;

  explicit Inputs(const Xiangqi& /*game*/) {}

  static InputLayout layout();

  static Seat write(const Xiangqi::State& state, InputBits bits) {
    for (int plane = 0; plane < kPlanes; ++plane) {
      const Cells cells = state.board.pieces(owner_of(plane), kind_of(plane));
      bits.set_word(2 * plane, static_cast<std::uint64_t>(cells));
      bits.set_word(2 * plane + 1, static_cast<std::uint64_t>(cells >> 64));
    }
    return state.side;
  }

 private:
  static constexpr int kPlanes = 2 * kGeneral;

  static constexpr Seat owner_of(int plane) { return plane / kGeneral; }
  static constexpr Kind kind_of(int plane) { return static_cast<Kind>(plane % kGeneral + 1); }
};

}  // namespace ludolab::xiangqi
