#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "ludolab/core/games/othello/lanes.hpp"

// SIMD over boards: each lane of a vector holds one board.

namespace ludolab::othello {

/// Finds the flips towards higher bits, along the lines from `kFirstLine` on. The borrow of a
/// subtraction finds the first cell without an enemy disc, before a ray could wrap round the board.
/// The result includes the mover's outflanking discs.
template <int kFirstLine>
[[gnu::always_inline]] inline Boards flips_upward_by_lane(Boards own, Boards enemy, Boards cells) {
  constexpr std::array<Discs, 4> kFromCellZero = {0xfe, 0x0002040810204080, 0x0101010101010100,
                                                  0x8040201008040200};
  Boards flipped{};
#pragma GCC unroll 4
  for (int line = kFirstLine; line < 4; ++line) {
    const Boards ray = kFromCellZero[line] << cells;
    const Boards stops = ray & ~(enemy & (line == 2 ? kAllCells : kInnerColumns));
    const Boards through_stop = (stops ^ (stops - 1)) & ray;
    flipped |= through_stop & ~Boards((through_stop & own) == 0);
  }
  return flipped;
}

#if defined(LUDOLAB_AVX512_KERNELS)
/// A count of leading zeros finds the outflanking disc, which the result includes.
[[gnu::always_inline]] inline Boards flips_downward_by_lane(Boards own, Boards enemy,
                                                            Boards cells) {
  constexpr std::array<Discs, 4> kFromLastCell = {0x7f00000000000000, 0x0102040810204000,
                                                  0x0080808080808080, 0x0040201008040201};
  Boards flipped{};
#pragma GCC unroll 4
  for (int line = 0; line < 4; ++line) {
    const Boards ray = kFromLastCell[line] >> (cells ^ 63);
    const Boards stops = ray & ~(enemy & (line == 2 ? kAllCells : kInnerColumns));
    const __m512i stop = _mm512_maskz_srlv_epi64(0xff, _mm512_set1_epi64(INT64_MIN),
                                                 _mm512_lzcnt_epi64(__m512i(stops)));
    flipped |= ray & -(Boards(stop) & own);
  }
  return flipped;
}
#elif defined(LUDOLAB_NEON_KERNELS)
/// Reversing the bits turns a board half round, which makes the downward rays upward ones.
[[gnu::always_inline]] inline Boards flips_downward_by_lane(Boards own, Boards enemy,
                                                            Boards cells) {
  const auto turned = [](Boards boards) {
    return Boards(vrev64q_u8(vrbitq_u8(uint8x16_t(boards))));
  };
  return turned(flips_upward_by_lane<0>(turned(own), turned(enemy), cells ^ 63));
}
#else
/// Reversing the bytes makes three of the downward rays upward ones. The row takes a fill.
[[gnu::always_inline]] inline Boards flips_downward_by_lane(Boards own, Boards enemy,
                                                            Boards cells) {
  const auto upside_down = [](Boards boards) {
    for (std::size_t lane = 0; lane < kBoardsInAVector; ++lane) {
      boards[lane] = __builtin_bswap64(boards[lane]);
    }
    return boards;
  };
  const Boards placed = 1 << cells;
  const Boards run = runs_down(placed, enemy & kInnerColumns, 1);
  return (((run >> 1) & own) == 0 ? Boards{} : run) |
         upside_down(flips_upward_by_lane<1>(upside_down(own), upside_down(enemy), cells ^ 56));
}
#endif

/// The discs that a move on each board's cell flips, which are none if the move is illegal.
[[gnu::always_inline]] inline Boards flips_by_lane(Boards own, Boards enemy, Boards cells) {
  return (flips_upward_by_lane<0>(own, enemy, cells) | flips_downward_by_lane(own, enemy, cells)) &
         enemy;
}

/// Plays a disc on each board, or passes where the cell is 64, and swaps the sides.
[[gnu::always_inline]] inline void play_by_lane(Boards& own, Boards& enemy, Boards moves) {
  const Boards cells = moves & 63;
  const Boards placed = 1 << cells;
  const Boards gained = moves == cells ? placed | flips_upward_by_lane<0>(own, enemy, cells) |
                                             flips_downward_by_lane(own, enemy, cells)
                                       : Boards{};
  const Boards mover = own | gained;
  own = enemy & ~gained;
  enemy = mover;
}

/// Moves the lowest cells of the set to the lanes. A lane gets 64 if none is left.
inline Boards take_cells(Discs& cells) {
  Discs bytes = 0;
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kBoardsInAVector; ++lane, cells &= cells - 1) {
    bytes |= static_cast<Discs>(std::countr_zero(cells)) << (8 * lane);
  }
  return (bytes >> (8 * lane_numbers(0))) & 0xff;
}

}  // namespace ludolab::othello
