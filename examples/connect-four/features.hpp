#pragma once

#include <array>
#include <bit>
#include <span>

#include "ludolab/eval/features.hpp"

#include "connect_four.hpp"

class ConnectFourFeatures {
 public:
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
