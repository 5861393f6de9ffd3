#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "ludolab/core/games/othello/kernels_portable.hpp"

// SIMD over boards: each lane of a vector holds one board. No result depends on the number of
// lanes, so the narrowest vector serves as the portable version.

namespace ludolab::othello {

#if defined(__AVX512F__)
inline constexpr std::size_t kBoardsInAVector = 8;
#elif defined(__AVX2__)
inline constexpr std::size_t kBoardsInAVector = 4;
#else
inline constexpr std::size_t kBoardsInAVector = 2;
#endif

using Boards = Discs __attribute__((vector_size(kBoardsInAVector * sizeof(Discs))));

/// One set of discs for each of many boards.
template <std::size_t kSize>
struct alignas(64) Column : std::array<Discs, kSize> {
  [[nodiscard]] Boards load(std::size_t first) const {
    Boards boards;
    std::memcpy(&boards, this->data() + first, sizeof boards);
    return boards;
  }

  void store(std::size_t first, Boards boards) {
    std::memcpy(this->data() + first, &boards, sizeof boards);
  }
};

[[gnu::always_inline]] inline Boards upside_down(Boards boards) {
  for (std::size_t lane = 0; lane < kBoardsInAVector; ++lane) {
    boards[lane] = __builtin_bswap64(boards[lane]);
  }
  return boards;
}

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

/// Plays a disc on each board, or passes where the cell is 64, and swaps the sides.
[[gnu::always_inline]] inline void play_by_lane(Boards& own, Boards& enemy, Boards moves) {
  const Boards cells = moves & 63;
  const Boards placed = 1 << cells;
  const Boards run = runs_down(placed, enemy & kInnerColumns, 1);
  const Boards down_the_row = ((run >> 1) & own) == 0 ? Boards{} : run;
  const Boards down_the_board =
      upside_down(flips_upward_by_lane<1>(upside_down(own), upside_down(enemy), cells ^ 56));
  const Boards gained = moves == cells ? placed | down_the_row | down_the_board |
                                             flips_upward_by_lane<0>(own, enemy, cells)
                                       : Boards{};
  const Boards mover = own | gained;
  own = enemy & ~gained;
  enemy = mover;
}

}  // namespace ludolab::othello
