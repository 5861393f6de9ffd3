#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "ludolab/search/games/othello/children.hpp"
#include "ludolab/search/games/othello/last_moves.hpp"

namespace ludolab::othello {

/// An exact null-window search of positions with few empty cells. Their proofs take less time than
/// an evaluation of each move or a visit to main memory would save, so it orders moves by mobility
/// alone, and has a table that is small enough for the processor's cache. It serves one thread.
class FastestFirstSearch {
 public:
  static constexpr int kMaxEmpties = 10;

  /// Returns the number of positions visited since the last call.
  std::uint64_t take_nodes() { return std::exchange(nodes_, 0) + last_moves_.take_nodes(); }

  /// Returns a bound on the mover's score, on the side of the odd `threshold` where the score lies.
  [[gnu::always_inline]] int search(const Board& node, int empties, int threshold) {
    return empties > LastMoves::kMaxEmpties
               ? search_moves(node.own, node.enemy, node.legal, empties, threshold)
               : last_moves_.search(node, empties, threshold);
  }

 private:
  static constexpr int kTableBits = 13;
  static constexpr int kTranspositionCutoffEmpties = 8;

  struct alignas(32) Entry {
    Discs own = 0;
    Discs enemy = 0;
    int low = 0;
    int high = 0;

    [[nodiscard]] bool is_for(const Board& board) const {
      return ((own ^ board.own) | (enemy ^ board.enemy)) == 0;
    }
  };

  Entry& entry_for(const Board& board) {
    return table_[(board.own * 0x9e3779b97f4a7c15 +
                   std::rotl(board.enemy, 32) * 0xd1b54a32d192ed03) >>
                  (64 - kTableBits)];
  }

  /// The board comes in three words, since a struct of that size would be passed in memory.
  int search_moves(Discs own, Discs enemy, Discs legal, int empties, int threshold) {
    ++nodes_;
    if (legal == 0) {
      const Discs replies = Kernel::moves(enemy, own);
      return replies == 0 ? final_score(own, enemy)
                          : -search_moves(enemy, own, replies, empties, -threshold);
    }
    if (const int most = stability_bound(own, enemy, empties, threshold); most < threshold) {
      return most;
    }
    const Board node{own, enemy, legal};
    Entry& entry = entry_for(node);
    if (entry.is_for(node) && (entry.low > threshold || entry.high < threshold)) {
      return entry.low > threshold ? entry.low : entry.high;
    }
    Children children(node);
    int best = empties >= kTranspositionCutoffEmpties ? best_known(children) : -kMaxDiscLead;
    for (std::size_t left = children.size(); left > 0 && best < threshold; --left) {
      best = std::max(best, -search(children[children.take_cheapest()], empties - 1, -threshold));
    }
    entry = best > threshold ? Entry{own, enemy, best, kMaxDiscLead}
                             : Entry{own, enemy, -kMaxDiscLead, best};
    return best;
  }

  /// For the enhanced transposition cutoff: a lower bound on the parent's score from the table.
  int best_known(const Children& children) {
    int best = -kMaxDiscLead;
    for (std::size_t index = 0; index < children.size(); ++index) {
      const Entry& entry = entry_for(children[index]);
      best = std::max(best, entry.is_for(children[index]) ? -entry.high : -kMaxDiscLead);
    }
    return best;
  }

  std::vector<Entry> table_ = std::vector<Entry>(std::size_t{1} << kTableBits);
  LastMoves last_moves_;
  std::uint64_t nodes_ = 0;
};

}  // namespace ludolab::othello
