#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/core/games/othello/regions.hpp"

// The last few moves of an Othello game, where neither a table nor careful ordering pays.
//
// Final scores are even. Every search here asks on which side of an odd `bar` the mover's score
// lies, and returns a bound on that side.

namespace ludolab::othello {

inline constexpr int kWipeOut = 64;

/// The mover's lead when nobody can move. The empty cells count for the winner.
inline int final_score(Discs own, Discs enemy) {
  const int lead = std::popcount(own) - std::popcount(enemy);
  const int empties = std::popcount(~(own | enemy));
  return lead + (lead > 0 ? empties : 0) - (lead < 0 ? empties : 0);
}

/// By cell, its quarter of the board.
inline constexpr auto kQuarters = [] {
  std::array<Discs, 64> quarters{};
  for (int cell = 0; cell < 64; ++cell) {
    quarters[cell] = Discs{0x0f0f0f0f} << (cell & 0b100100);
  }
  return quarters;
}();

/// Who moves first in a quarter with an odd number of empty cells tends to move last there too.
inline Discs odd_quarters(Discs empty) {
  Discs odd = 0;
  for (const int corner : {0, 7, 56, 63}) {
    odd |= std::popcount(empty & kQuarters[corner]) % 2 == 1 ? kQuarters[corner] : 0;
  }
  return odd;
}

/// The most that the mover can score, given the enemy's stable discs, if that might be below `bar`.
inline int ceiling(Discs own, Discs enemy, int empties, int bar) {
  // Counting them takes as long as a few nodes, so it is only done where they are likely enough.
  const int needed = (kWipeOut - bar + 1) / 2;
  if (needed > std::popcount(enemy) || bar < 2 * empties - 4) {
    return kWipeOut;
  }
  return kWipeOut - 2 * std::popcount(stable_discs(enemy, ~(own | enemy)));
}

/// By a place in a line of eight and the mover's discs in it, how many of the others it flips
/// there.
inline constexpr auto kFlipsInALine = [] {
  std::array<std::array<std::uint8_t, 256>, 8> table{};
  for (int place = 0; place < 8; ++place) {
    for (unsigned own = 0; own < 256; ++own) {
      const unsigned above = own >> (place + 1);
      const unsigned below = own & ((1U << place) - 1);
      table[place][own] =
          static_cast<std::uint8_t>((above != 0 ? std::countr_zero(above) : 0) +
                                    (below != 0 ? place - 1 - highest_bit(below) : 0));
    }
  }
  return table;
}();

/// How many discs a move to the only empty cell flips. Multiplications gather its lines into bytes.
inline int last_flips(Discs own, int cell) {
  constexpr Discs kColumnToByte = 0x0102040810204080;
  const int column = cell & 7;
  const Rays& rays = kRays[cell];
  const auto diagonal = [&](int line) {
    return kFlipsInALine[column][((own & (rays.up[line] | rays.down[line])) * kColumnA) >> 56];
  };
  return kFlipsInALine[column][(own >> (cell & 56)) & 0xff] + diagonal(1) + diagonal(3) +
         kFlipsInALine[cell >> 3][(((own >> column) & kColumnA) * kColumnToByte) >> 56];
}

class LastMoves {
 public:
  static constexpr int kMostEmpties = 6;

  /// Hands over the count of positions since the last call.
  std::uint64_t take_nodes() { return std::exchange(nodes_, 0); }

  int search(Discs own, Discs enemy, int bar) {
    const Discs empty = ~(own | enemy);
    return search_up_to<kMostEmpties>(own, enemy, odd_quarters(empty), std::popcount(empty), bar);
  }

 private:
  static constexpr int kListed = 4;
  static constexpr int kNoMove = -kWipeOut - 1;

  static Discs prefer(Discs liked, Discs cells) {
    return (cells & liked) != 0 ? cells & liked : cells;
  }

  template <int kEmpties>
  int search_up_to(Discs own, Discs enemy, Discs odd, int empties, int bar) {
    if constexpr (kEmpties == 0) {
      return final_score(own, enemy);
    } else {
      return empties == kEmpties ? with<kEmpties>(own, enemy, odd, bar)
                                 : search_up_to<kEmpties - 1>(own, enemy, odd, empties, bar);
    }
  }

  template <int kEmpties>
  int with(Discs own, Discs enemy, Discs odd, int bar) {
    if constexpr (kEmpties > kListed) {
      return by_mask<kEmpties>(own, enemy, odd, bar);
    } else {
      std::array<int, kEmpties> cells{};
      Discs first = ~(own | enemy) & odd;
      Discs rest = ~(own | enemy) ^ first;
      for (int& cell : cells) {
        const Discs from = first != 0 ? first : rest;
        cell = std::countr_zero(from);
        first &= first - 1;
        rest &= ~(from & -from);
      }
      return by_list(own, enemy, cells, bar);
    }
  }

  template <int kEmpties>
  int by_mask(Discs own, Discs enemy, Discs odd, int bar) {
    ++nodes_;
    if (const int most = ceiling(own, enemy, kEmpties, bar); most < bar) {
      return most;
    }
    Discs moves = Kernel::moves(own, enemy);
    if (moves == 0) {
      return Kernel::moves(enemy, own) == 0 ? final_score(own, enemy)
                                            : -by_mask<kEmpties>(enemy, own, odd, -bar);
    }
    const Discs lone = isolated(~(own | enemy));
    int best = -kWipeOut;
    while (moves != 0 && best < bar) {
      const int cell = std::countr_zero(prefer(kCorners, prefer(odd, prefer(lone, moves))));
      const Discs placed = Discs{1} << cell;
      const Discs flipped = Kernel::flips(own, enemy, cell);
      moves ^= placed;
      best = std::max(best, -with<kEmpties - 1>(enemy ^ flipped, own | flipped | placed,
                                                odd ^ kQuarters[cell], -bar));
    }
    return best;
  }

  /// Trying each cell is quicker than result the moves first.
  template <std::size_t kEmpties>
  int by_list(Discs own, Discs enemy, const std::array<int, kEmpties>& cells, int bar) {
    ++nodes_;
    if (const int best = best_in_list(own, enemy, cells, bar); best != kNoMove) {
      return best;
    }
    const int reply = best_in_list(enemy, own, cells, -bar);
    return reply != kNoMove ? -reply : final_score(own, enemy);
  }

  int by_list(Discs own, Discs enemy, const std::array<int, 1>& cells, int bar) {
    ++nodes_;
    const int score = 2 * std::popcount(own) - kWipeOut;
    if (const int flipped = last_flips(own, cells[0]); flipped != 0) {
      return score + 2 + 2 * flipped;
    }
    const int unplayed = score < 0 ? score : score + 2;
    if (unplayed < bar) {
      return unplayed;
    }
    const int lost = last_flips(enemy, cells[0]);
    return lost != 0 ? score - 2 * lost : unplayed;
  }

  template <std::size_t kEmpties>
  int best_in_list(Discs own, Discs enemy, const std::array<int, kEmpties>& cells, int bar) {
    int best = kNoMove;
    std::array<int, kEmpties - 1> others{};
    std::copy(cells.begin() + 1, cells.end(), others.begin());
    for (std::size_t index = 0; index < kEmpties; ++index) {
      if (const Discs flipped = Kernel::flips(own, enemy, cells[index]); flipped != 0) {
        best = std::max(best, -by_list(enemy ^ flipped, own | flipped | Discs{1} << cells[index],
                                       others, -bar));
        if (best > bar) {
          break;
        }
      }
      if (index + 1 < kEmpties) {
        others[index] = cells[index];
      }
    }
    return best;
  }

  std::uint64_t nodes_ = 0;
};

}  // namespace ludolab::othello
