#pragma once

#include "ludolab/core/games/race/race.hpp"
#include "ludolab/eval/nnue/input_layout.hpp"

namespace ludolab::race {

/// Derives a race's perspectives and symmetries from its rules. Each army has a plane of
/// `plane_bits`. A seat sees the board through the isometry that makes its armies look like those
/// of seat 0, if there is one.
InputLayout input_layout_of(const Rules& rules, int plane_bits);

/// Piece-square inputs: a plane for each army.
template <int kBits>
class Inputs {
 public:
  static constexpr bool kWithFeatures = false;

  explicit Inputs(const Race<kBits>& game) : compiled_(game.compiled()) {}

  [[nodiscard]] InputLayout layout() const { return input_layout_of(compiled_.rules(), kBits); }

  [[nodiscard]] Seat write(const typename Race<kBits>::State& state, InputBits bits) const {
    if (const int seats = compiled_.rules().seats; std::ssize(compiled_.rules().armies) == seats) {
      for (int word = 0; word < seats * kWords; ++word) {
        bits.set_word(word, state.owned[word / kWords].word(word % kWords));
      }
    } else {
      for (const auto& piece : compiled_.pieces()) {
        if (!state.in_hand(piece.index)) {
          bits.set(piece.army * kBits + state.cell_of[piece.index]);
        }
      }
    }
    return state.side;
  }

 private:
  static constexpr int kWords = kBits / 64;

  const CompiledRules<kBits>& compiled_;
};

}  // namespace ludolab::race
