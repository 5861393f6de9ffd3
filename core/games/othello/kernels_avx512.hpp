#pragma once

#include "ludolab/core/vector_kernels.hpp"

#ifdef LUDOLAB_AVX512_KERNELS

#include <bit>

#include <immintrin.h>

#include "ludolab/core/games/othello/kernels_avx2.hpp"

namespace ludolab::othello {

struct Avx512Kernel {
  /// A rotation can go either way, so one vector holds all eight directions.
  static Discs moves(Discs own, Discs enemy) {
    using Lanes8 = Discs __attribute__((vector_size(64)));
    const auto rotation_by = [](Lanes8 bits) {
      return [bits](Lanes8 set) {
        return Lanes8(_mm512_maskz_rolv_epi64(0xff, __m512i(set), __m512i(bits)));
      };
    };
    const auto [row, rising, column, falling] = kLineShifts;
    const Lanes8 step = {row, rising, column, falling, -row, -rising, -column, -falling};
    const Lanes8 interiors = {kInnerColumns, kInnerCells, kInnerRows, kInnerCells,
                              kInnerColumns, kInnerCells, kInnerRows, kInnerCells};
    const Lanes8 ends = rotation_by(step)(
        runs_from(Lanes8{} | own, interiors & enemy, rotation_by(step), rotation_by(step * 2)));
    return union_of(__builtin_shufflevector(ends, ends, 0, 1, 2, 3) |
                    __builtin_shufflevector(ends, ends, 4, 5, 6, 7)) &
           ~(own | enemy);
  }

  /// A count of leading zeros finds the outflanking disc on the downward rays.
  static Discs flips(Discs own, Discs enemy, int cell) {
    const Lanes4 down = load_lanes(kRays[cell].down);
    const __m256i above_stop = _mm256_lzcnt_epi64(__m256i(down & ~enemy));
    const __m256i top_bit = _mm256_set1_epi64x(INT64_MIN);
    const Lanes4 anchor = Lanes4(_mm256_srlv_epi64(top_bit, above_stop)) & own;

    return union_of(flips_upward(own, enemy, cell) | (down & -anchor)) & enemy;
  }
};

}  // namespace ludolab::othello

#endif
