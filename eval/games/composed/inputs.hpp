#pragma once

#include <cstddef>

#include "ludolab/core/games/composed/composed.hpp"
#include "ludolab/eval/nnue/input_layout.hpp"

namespace ludolab::composed {

/// The inputs are a plane of `bits` for each seat's pieces of each kind and for each neutral kind,
/// and then the one-hot encoded seeds, last cell, scores, hands, phase and throw.
InputLayout input_layout(const CompiledRules& rules, int bits);
void write_counters(const CompiledRules& rules, const Counters& state, int bits, InputBits inputs);

template <int kBits>
class Inputs {
 public:
  static constexpr bool kWithFeatures = true;

  explicit Inputs(const Composed<kBits>& game) : rules_(game.rules()) {}

  [[nodiscard]] InputLayout layout() const { return input_layout(rules_, kBits); }

  [[nodiscard]] Seat write(const State<kBits>& state, InputBits bits) const {
    for (std::size_t word = 0; const Content piece : rules_.pieces) {
      const Bitboard<kBits> cells = rules_.cells_of(state, piece);
      for (int index = 0; index < kBits / 64; ++index) {
        bits.set_word(word++, cells.word(index));
      }
    }
    write_counters(rules_, state, kBits, bits);
    return state.seat;
  }

 private:
  const CompiledRules& rules_;
};

}  // namespace ludolab::composed
