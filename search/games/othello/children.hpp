#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "ludolab/core/games/othello/boards.hpp"
#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/core/games/othello/regions.hpp"

namespace ludolab::othello {

/// Evaluations and the costs of moves are in sixteenths of a disc.
inline constexpr int kDisc = 16;

/// The boards after all of a position's moves, which are made together in the lanes of vectors.
/// Each has a cost, by which they are taken in order. They are indexed in the order of their cells.
class Children {
 public:
  /// The parent must have a legal move.
  [[gnu::always_inline]] explicit Children(const Board& parent)
      : size_(std::popcount(parent.legal)) {
    std::size_t first = 0;
    for (Discs moves = parent.legal; moves != 0; first += kBoardsInAVector) {
      const Boards cells_or_none = take_cells(moves);
      const Boards cells = cells_or_none & 63;
      const Boards flipped = flips_by_lane(Boards{} | parent.own, Boards{} | parent.enemy, cells);
      const Boards own = parent.enemy ^ flipped;
      const Boards enemy = parent.own | flipped | 1 << cells;
      const Boards replies = moves_by_lane(own, enemy);
      own_.store(first, own);
      enemy_.store(first, enemy);
      replies_.store(first, replies);
      keys_.store(first, (cells_or_none >> 6) << kTakenShift |
                             (kZeroCost + fastest_first_cost(own, enemy, replies)) << kCostShift |
                             cells << kCellShift | lane_numbers(first));
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  Board operator[](std::size_t index) const {
    return {own_[index], enemy_[index], replies_[index]};
  }
  [[nodiscard]] int cell(std::size_t index) const {
    return static_cast<std::uint8_t>(keys_[index] >> kCellShift);
  }

  void add_cost(std::size_t index, int cost) {
    keys_[index] += static_cast<Discs>(cost) << kCostShift;
  }

  [[nodiscard]] bool is_taken(std::size_t index) const { return keys_[index] >> kTakenShift != 0; }

  std::size_t take(std::size_t index) {
    keys_[index] |= Discs{1} << kTakenShift;
    return index;
  }

  /// Takes the cheapest of the children that are left, and returns its index.
  std::size_t take_cheapest() {
    Boards least = keys_.load(0);
    for (std::size_t first = kBoardsInAVector; first < size_; first += kBoardsInAVector) {
      const Boards keys = keys_.load(first);
      least = keys < least ? keys : least;
    }
    return take(static_cast<std::uint8_t>(least_of_lanes(least)));
  }

 private:
  // A key has a child's index in its lowest byte, and above it these fields, so that the least key
  // names the next child. Lanes without a child count as taken.
  static constexpr int kCellShift = 8;
  static constexpr int kCostShift = 16;
  static constexpr int kTakenShift = 48;
  static constexpr Discs kZeroCost = 1 << 20;  ///< costs may be negative

  /// The fastest-first heuristic: the fewer replies a move leaves, now and later, the smaller its
  /// proof is. `enemy` has just moved.
  [[gnu::always_inline]] static Boards fastest_first_cost(Boards own, Boards enemy,
                                                          Boards replies) {
    const Boards empty = ~(own | enemy);
    Boards anchored = enemy & kCorners;
    for (int step = 0; step < 3; ++step) {
      anchored |= enemy & along_edges(anchored);
    }
    return 32 * (popcount_by_lane(replies) + popcount_by_lane(replies & kCorners)) +
           16 * popcount_by_lane(replies & isolated(empty)) +
           6 * popcount_by_lane(empty & around(enemy)) -
           8 * popcount_by_lane((own & around(empty)) | anchored);
  }

  std::size_t size_;
  Column<64> own_;
  Column<64> enemy_;
  Column<64> replies_;
  Column<64> keys_;
};

}  // namespace ludolab::othello
