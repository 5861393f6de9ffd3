#pragma once

#include "ludolab/core/games/entropy/entropy.hpp"
#include "ludolab/eval/nnue/input_layout.hpp"

namespace ludolab::entropy {

/// Inputs that do not name the colours: a plane of the occupied cells, one of the chips that match
/// the drawn one, and one for each distance and direction in which two chips may match. Then the
/// step of the turn. Each round has bits of its own, since the seats swap their roles.
class Inputs {
 public:
  static constexpr bool kWithFeatures = false;

  explicit Inputs(const Entropy& game) : size_(std::countr_one(game.board())) {}

  [[nodiscard]] InputLayout layout() const;

  static Seat write(const Entropy::State& state, InputBits bits) {
    const int first = state.chaos * kPlanes;
    bits.set_word(first, state.chips.occupied());
    if (state.phase == Entropy::Phase::kPlace) {
      bits.set_word(first + 1, state.chips.of_colour(state.drawn));
    }
    for (int plane = 0; plane < kPairPlanes; ++plane) {
      bits.set_word(first + kFirstPairPlane + plane, state.chips.matching(distance_of(plane)));
    }
    bits.set_word(first + kStepPlane, Cells{1} << static_cast<int>(state.phase));
    return state.phase == Entropy::Phase::kSlide ? 1 - state.chaos : state.chaos;
  }

 private:
  static constexpr int kFarthestPair = 4;
  static constexpr int kFirstPairPlane = 2;
  static constexpr int kPairPlanes = 2 * kFarthestPair;
  static constexpr int kStepPlane = kFirstPairPlane + kPairPlanes;
  static constexpr int kPlanes = kStepPlane + 1;

  /// In bits: first along the rows, and then along the columns.
  static constexpr int distance_of(int pair_plane) {
    return (pair_plane % kFarthestPair + 1) * (pair_plane < kFarthestPair ? 1 : kStride);
  }

  int size_;
};

}  // namespace ludolab::entropy
