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
// Final scores are even. Every search here asks on which side of an odd `threshold` the mover's
// score lies, and returns a bound on that side.

namespace ludolab::othello {

inline constexpr int kMaxDiscLead = 64;

/// The mover's lead when nobody can move. The empty cells count for the winner.
inline int final_score(Discs own, Discs enemy) {
  const int lead = std::popcount(own) - std::popcount(enemy);
  const int empties = std::popcount(~(own | enemy));
  return lead + (lead > 0 ? empties : 0) - (lead < 0 ? empties : 0);
}

/// The quadrant of each cell.
inline constexpr auto kQuadrants = [] {
  std::array<Discs, 64> quadrants{};
  for (int cell = 0; cell < 64; ++cell) {
    quadrants[cell] = Discs{0x0f0f0f0f} << (cell & 0b100100);
  }
  return quadrants;
}();

/// For parity ordering: the side that moves first in a quadrant with an odd number of empty cells
/// tends to move last there too.
inline Discs odd_quadrants(Discs empty) {
  Discs odd = 0;
  for (const int corner : {0, 7, 56, 63}) {
    odd |= std::popcount(empty & kQuadrants[corner]) % 2 == 1 ? kQuadrants[corner] : 0;
  }
  return odd;
}

/// For the stability cutoff: an upper bound on the mover's score from the enemy's stable discs.
inline int stability_bound(Discs own, Discs enemy, int empties, int threshold) {
  // Finding stable discs costs as much as a few nodes, so it is done only where the enemy has
  // many more discs than a cutoff needs.
  const int needed = (kMaxDiscLead - threshold + 1) / 2;
  if (needed + 4 + empties / 2 > std::popcount(enemy)) {
    return kMaxDiscLead;
  }
  return kMaxDiscLead - 2 * std::popcount(stable_discs(enemy, ~(own | enemy)));
}

/// The discs that a move flips in a full line of eight cells, indexed by the move's place and the
/// mover's discs in the line.
inline constexpr auto kFlipCounts = [] {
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
    return kFlipCounts[column][((own & (rays.up[line] | rays.down[line])) * kColumnA) >> 56];
  };
  return kFlipCounts[column][(own >> (cell & 56)) & 0xff] + diagonal(1) + diagonal(3) +
         kFlipCounts[cell >> 3][(((own >> column) & kColumnA) * kColumnToByte) >> 56];
}

class LastMoves {
 public:
  static constexpr int kMaxEmpties = 5;

  /// Returns the number of positions visited since the last call.
  std::uint64_t take_nodes() { return std::exchange(nodes_, 0); }

  [[gnu::always_inline]] int search(const Board& node, int empties, int threshold) {
    return empties == kMaxEmpties
               ? search_five(node.own, node.enemy, node.legal, threshold)
               : search_up_to<kMaxEmpties - 1>(node.own, node.enemy, empties, threshold);
  }

 private:
  /// Up to four cells, a byte each, from the lowest byte on.
  using CellList = std::uint32_t;

  static constexpr int kNoMove = -kMaxDiscLead - 1;

  static Discs prefer(Discs preferred, Discs cells) {
    return (cells & preferred) != 0 ? cells & preferred : cells;
  }

  static int cell_at(CellList cells, int index) {
    return static_cast<std::uint8_t>(cells >> (8 * index));
  }

  static CellList without(CellList cells, int index) {
    const CellList before = (CellList{1} << (8 * index)) - 1;
    return (cells & before) | ((cells >> 8) & ~before);
  }

  template <int kEmpties>
  int search_up_to(Discs own, Discs enemy, int empties, int threshold) {
    if constexpr (kEmpties == 0) {
      return final_score(own, enemy);
    } else {
      return empties == kEmpties
                 ? search_by_parity<kEmpties>(own, enemy, odd_quadrants(~(own | enemy)), threshold)
                 : search_up_to<kEmpties - 1>(own, enemy, empties, threshold);
    }
  }

  int search_five(Discs own, Discs enemy, Discs moves, int threshold) {
    ++nodes_;
    if (moves == 0) {
      const Discs replies = Kernel::moves(enemy, own);
      return replies == 0 ? final_score(own, enemy) : -search_five(enemy, own, replies, -threshold);
    }
    if (const int most = stability_bound(own, enemy, 5, threshold); most < threshold) {
      return most;
    }
    const Discs odd = odd_quadrants(~(own | enemy));
    const Discs lone = isolated(~(own | enemy));
    int best = -kMaxDiscLead;
    while (moves != 0 && best < threshold) {
      const int cell = std::countr_zero(prefer(kCorners, prefer(odd, prefer(lone, moves))));
      const Discs placed = Discs{1} << cell;
      const Discs flipped = Kernel::flips(own, enemy, cell);
      moves ^= placed;
      best = std::max(best, -search_by_parity<4>(enemy ^ flipped, own | flipped | placed,
                                                 odd ^ kQuadrants[cell], -threshold));
    }
    return best;
  }

  /// With so few empty cells, trying each one is quicker than generating the legal moves. They are
  /// listed once, those of the `odd` quadrants first.
  template <int kEmpties>
  [[gnu::noinline]] int search_by_parity(Discs own, Discs enemy, Discs odd, int threshold) {
    CellList cells = 0;
    Discs unlisted = ~(own | enemy);
    for (int index = 0; index < kEmpties; ++index) {
      const Discs next = prefer(odd, unlisted);
      cells |= static_cast<CellList>(std::countr_zero(next)) << (8 * index);
      unlisted ^= next & -next;
    }
    return search_list<kEmpties>(own, enemy, cells, threshold);
  }

  template <int kEmpties>
  [[gnu::always_inline]] int search_list(Discs own, Discs enemy, CellList cells, int threshold) {
    ++nodes_;
    if constexpr (kEmpties == 1) {
      return search_last_cell(own, enemy, cell_at(cells, 0), threshold);
    } else {
      const int best = best_in_list<kEmpties>(own, enemy, cells, threshold);
      return best != kNoMove ? best : search_after_pass<kEmpties>(own, enemy, cells, threshold);
    }
  }

  template <int kEmpties>
  [[gnu::noinline]] int search_after_pass(Discs own, Discs enemy, CellList cells, int threshold) {
    const int reply = best_in_list<kEmpties>(enemy, own, cells, -threshold);
    return reply != kNoMove ? -reply : final_score(own, enemy);
  }

  [[gnu::always_inline]] static int search_last_cell(Discs own, Discs enemy, int cell,
                                                     int threshold) {
    const int score = 2 * std::popcount(own) - kMaxDiscLead;
    if (const int flipped = last_flips(own, cell); flipped != 0) {
      return score + 2 + 2 * flipped;
    }
    const int unplayed = score < 0 ? score : score + 2;
    if (unplayed < threshold) {
      return unplayed;
    }
    const int lost = last_flips(enemy, cell);
    return lost != 0 ? score - 2 * lost : unplayed;
  }

  template <int kEmpties>
  [[gnu::always_inline]] int best_in_list(Discs own, Discs enemy, CellList cells, int threshold) {
    // All flips are begun before the first branch, so that none is waited for after a
    // misprediction. The empty assembly keeps the compiler from moving each one to where it is
    // used.
    std::array<Discs, kEmpties> flips;
#pragma GCC unroll 4
    for (int index = 0; index < kEmpties; ++index) {
      flips[index] = Kernel::flips(own, enemy, cell_at(cells, index));
      asm volatile("" : "+r"(flips[index]));
    }
    int best = kNoMove;
#pragma GCC unroll 4
    for (int index = 0; index < kEmpties; ++index) {
      if (const Discs flipped = flips[index]; flipped != 0) {
        const Discs placed = Discs{1} << cell_at(cells, index);
        best = std::max(best, -search_list<kEmpties - 1>(enemy ^ flipped, own | flipped | placed,
                                                         without(cells, index), -threshold));
        if (best > threshold) {
          break;
        }
      }
    }
    return best;
  }

  std::uint64_t nodes_ = 0;
};

}  // namespace ludolab::othello
