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
  // Finding stable discs costs as much as a few nodes, so it is done only where a cutoff is likely.
  const int needed = (kMaxDiscLead - threshold + 1) / 2;
  if (needed > std::popcount(enemy) || threshold < 2 * empties - 4) {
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
  static constexpr int kMaxEmpties = 6;

  /// Returns the number of positions visited since the last call.
  std::uint64_t take_nodes() { return std::exchange(nodes_, 0); }

  int search(Discs own, Discs enemy, int threshold) {
    const Discs empty = ~(own | enemy);
    return search_up_to<kMaxEmpties>(own, enemy, odd_quadrants(empty), std::popcount(empty),
                                     threshold);
  }

 private:
  static constexpr int kMaxListedEmpties = 4;
  static constexpr int kNoMove = -kMaxDiscLead - 1;

  static Discs prefer(Discs preferred, Discs cells) {
    return (cells & preferred) != 0 ? cells & preferred : cells;
  }

  template <int kEmpties>
  int search_up_to(Discs own, Discs enemy, Discs odd, int empties, int threshold) {
    if constexpr (kEmpties == 0) {
      return final_score(own, enemy);
    } else {
      return empties == kEmpties ? search_empties<kEmpties>(own, enemy, odd, threshold)
                                 : search_up_to<kEmpties - 1>(own, enemy, odd, empties, threshold);
    }
  }

  template <int kEmpties>
  int search_empties(Discs own, Discs enemy, Discs odd, int threshold) {
    if constexpr (kEmpties > kMaxListedEmpties) {
      return search_by_mask<kEmpties>(own, enemy, odd, threshold);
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
      return search_by_list(own, enemy, cells, threshold);
    }
  }

  template <int kEmpties>
  int search_by_mask(Discs own, Discs enemy, Discs odd, int threshold) {
    ++nodes_;
    if (const int most = stability_bound(own, enemy, kEmpties, threshold); most < threshold) {
      return most;
    }
    Discs moves = Kernel::moves(own, enemy);
    if (moves == 0) {
      return Kernel::moves(enemy, own) == 0
                 ? final_score(own, enemy)
                 : -search_by_mask<kEmpties>(enemy, own, odd, -threshold);
    }
    const Discs lone = isolated(~(own | enemy));
    int best = -kMaxDiscLead;
    while (moves != 0 && best < threshold) {
      const int cell = std::countr_zero(prefer(kCorners, prefer(odd, prefer(lone, moves))));
      const Discs placed = Discs{1} << cell;
      const Discs flipped = Kernel::flips(own, enemy, cell);
      moves ^= placed;
      best = std::max(best, -search_empties<kEmpties - 1>(enemy ^ flipped, own | flipped | placed,
                                                          odd ^ kQuadrants[cell], -threshold));
    }
    return best;
  }

  /// With so few empty cells, trying each one is quicker than generating the legal moves.
  template <std::size_t kEmpties>
  int search_by_list(Discs own, Discs enemy, const std::array<int, kEmpties>& cells,
                     int threshold) {
    ++nodes_;
    if (const int best = best_in_list(own, enemy, cells, threshold); best != kNoMove) {
      return best;
    }
    const int reply = best_in_list(enemy, own, cells, -threshold);
    return reply != kNoMove ? -reply : final_score(own, enemy);
  }

  int search_by_list(Discs own, Discs enemy, const std::array<int, 1>& cells, int threshold) {
    ++nodes_;
    const int score = 2 * std::popcount(own) - kMaxDiscLead;
    if (const int flipped = last_flips(own, cells[0]); flipped != 0) {
      return score + 2 + 2 * flipped;
    }
    const int unplayed = score < 0 ? score : score + 2;
    if (unplayed < threshold) {
      return unplayed;
    }
    const int lost = last_flips(enemy, cells[0]);
    return lost != 0 ? score - 2 * lost : unplayed;
  }

  template <std::size_t kEmpties>
  int best_in_list(Discs own, Discs enemy, const std::array<int, kEmpties>& cells, int threshold) {
    int best = kNoMove;
    std::array<int, kEmpties - 1> others{};
    std::copy(cells.begin() + 1, cells.end(), others.begin());
    for (std::size_t index = 0; index < kEmpties; ++index) {
      if (const Discs flipped = Kernel::flips(own, enemy, cells[index]); flipped != 0) {
        best = std::max(
            best, -search_by_list(enemy ^ flipped, own | flipped | Discs{1} << cells[index], others,
                                  -threshold));
        if (best > threshold) {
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
