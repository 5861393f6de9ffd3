#pragma once

#ifdef __AVX2__

#include <bit>

#include "ludolab/core/games/othello/kernels_portable.hpp"

namespace ludolab::othello {

/// One lane for each of the four lines.
using Lanes4 = Discs __attribute__((vector_size(32)));

inline Lanes4 load_lanes(const std::array<Discs, 4>& words) { return std::bit_cast<Lanes4>(words); }

inline Discs union_of(Lanes4 lanes) {
  auto half =
      __builtin_shufflevector(lanes, lanes, 0, 1) | __builtin_shufflevector(lanes, lanes, 2, 3);
  half |= __builtin_shufflevector(half, half, 1, 0);
  return half[0];
}

/// On the upward rays, the borrow of a subtraction finds the first cell without an enemy disc. The
/// result includes the mover's outflanking discs.
inline Lanes4 flips_upward(Discs own, Discs enemy, int cell) {
  const Lanes4 rays = load_lanes(kRays[cell].up);
  const Lanes4 stops = rays & ~enemy;
  const Lanes4 through_stop = (stops ^ (stops - 1)) & rays;
  return through_stop & ~Lanes4((through_stop & own) == 0);
}

struct Avx2Kernel {
  static Discs moves(Discs own, Discs enemy) {
    const Lanes4 ends = past_runs_both_ways(Lanes4{} | own, load_lanes(kLineInteriors) & enemy,
                                            load_lanes(kLineShifts));
    return union_of(ends) & ~(own | enemy);
  }

  static Discs flips(Discs own, Discs enemy, int cell) {
    // AVX2 has no count of leading zeros, so a Kogge-Stone fill marks the cells beyond each ray's
    // first stop instead.
    const Lanes4 down = load_lanes(kRays[cell].down);
    const Lanes4 shift = load_lanes(kLineShifts);
    Lanes4 beyond_stop = (down & ~enemy) >> shift;
    beyond_stop |= beyond_stop >> shift;
    beyond_stop |= beyond_stop >> (shift * 2);
    beyond_stop |= beyond_stop >> (shift * 4);
    const Lanes4 down_to_stop = down & ~beyond_stop;
    const Lanes4 flipped_down = down_to_stop & ~Lanes4((down_to_stop & own) == 0);

    return union_of(flips_upward(own, enemy, cell) | flipped_down) & enemy;
  }
};

}  // namespace ludolab::othello

#endif
