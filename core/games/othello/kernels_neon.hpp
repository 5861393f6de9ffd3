#pragma once

#include "ludolab/core/vector_kernels.hpp"

#ifdef LUDOLAB_NEON_KERNELS

#include <arm_acle.h>
#include <arm_neon.h>

#include "ludolab/core/games/othello/kernels_portable.hpp"

namespace ludolab::othello {

struct NeonKernel {
  /// A shift by a negative count goes down, so one vector holds both directions of a line.
  static Discs moves(Discs own, Discs enemy) {
    const auto both_ways_by = [](std::int64_t bits) {
      return [bits](uint64x2_t set) { return vshlq_u64(set, int64x2_t{bits, -bits}); };
    };
    uint64x2_t ends{};
#pragma GCC unroll 4
    for (int line = 0; line < 4; ++line) {
      const auto step = static_cast<std::int64_t>(kLineShifts[line]);
      ends |=
          both_ways_by(step)(runs_from(vdupq_n_u64(own), vdupq_n_u64(enemy & kLineInteriors[line]),
                                       both_ways_by(step), both_ways_by(2 * step)));
    }
    return (ends[0] | ends[1]) & ~(own | enemy);
  }

  /// Reversing the bits turns the board half round, which makes the downward rays upward ones.
  static Discs flips(Discs own, Discs enemy, int cell) {
    return flips_upward(own, enemy, cell) |
           __rbitll(flips_upward(__rbitll(own), __rbitll(enemy), 63 - cell));
  }

 private:
  /// A saturating subtraction gives the cells below the outflanking disc, or none without one.
  static Discs flips_upward(Discs own, Discs enemy, int cell) {
    uint64x2_t flipped{};
    for (int line = 0; line < 4; line += 2) {
      const uint64x2_t rays = vld1q_u64(&kRays[cell].up[line]);
      const uint64x2_t stops = rays & ~enemy;
      flipped |= rays & vqsubq_u64(stops & -stops & own, vdupq_n_u64(1));
    }
    return flipped[0] | flipped[1];
  }
};

}  // namespace ludolab::othello

#endif
