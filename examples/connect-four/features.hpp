#pragma once

#include <array>
#include <bit>
#include <span>

#include "ludolab/eval/features.hpp"
#include "ludolab/eval/nnue/input_layout.hpp"

#include "connect_four.hpp"

/// A network's inputs: a plane of 64 bits for each seat's discs.
class ConnectFourInputs {
 public:
  static constexpr bool kWithFeatures = false;

  explicit ConnectFourInputs(const ConnectFour& /*game*/) {}

  static ludolab::Seat write(const ConnectFour::State& state, ludolab::InputBits bits) {
    bits.set_word(0, state.discs[0]);
    bits.set_word(1, state.discs[1]);
    return state.side();
  }

  static ludolab::InputLayout layout() {
    ludolab::InputLayout layout("7x6 cells", 2);
    // Each seat sees its own plane first.
    layout.add_bits(128, [](ludolab::Seat seat, int bit) {
      const bool is_a_cell = ((ConnectFour::kBoard >> (bit % 64)) & 1) != 0;
      return is_a_cell ? std::optional(bit ^ (64 * seat)) : std::nullopt;
    });
    layout.add_symmetry([](int bit) {
      const int column = bit % 64 / ConnectFour::kStride;
      return bit + (ConnectFour::kColumns - 1 - 2 * column) * ConnectFour::kStride;
    });
    return layout;
  }
};

class ConnectFourFeatures {
 public:
  using Inputs = ConnectFourInputs;

  explicit ConnectFourFeatures(const ConnectFour& /*game*/) {}

  static std::span<const ludolab::Feature> declared() { return kFeatures; }

  template <class Add>
  void emit(const ConnectFour::State& state, ludolab::Seat seat, Add&& add) const {
    const ConnectFour::Cells own = state.discs[seat];
    int pairs = 0;
    for (const int step : ConnectFour::kDirections) {
      pairs += std::popcount(own & (own >> step));
    }
    add(ludolab::index_of(kFeatures, "centre"), std::popcount(own & kCentre));
    add(ludolab::index_of(kFeatures, "pairs"), pairs);
  }

 private:
  static constexpr ConnectFour::Cells kCentre = ConnectFour::kFirstColumn
                                                << (3 * ConnectFour::kStride);
  static constexpr auto kFeatures = std::to_array<ludolab::Feature>({
      {"centre", 0.2, "discs in the middle column"},
      {"pairs", 0.05, "discs that are neighbours"},
  });
};
