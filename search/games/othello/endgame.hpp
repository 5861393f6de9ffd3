#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/games/othello/move_ordering.hpp"
#include "ludolab/search/limits.hpp"
#include "ludolab/search/solve/proof_table.hpp"

namespace ludolab::othello {

struct ScoreBounds {
  std::int16_t low = -kMaxDiscLead;
  std::int16_t high = kMaxDiscLead;
  std::int16_t best_cell = -1;
  std::uint8_t margin = 0;  ///< the pruning margin of the search that found the bounds
  std::uint8_t effort = 0;  ///< the number of empty cells
};

/// One thread's search of an Othello position to the end of the game.
class Endgame {
 public:
  /// A margin that no static evaluation can exceed, so that the search is exact.
  static constexpr int kExact = 255;

  /// The search prunes where the static evaluation is more than `margin` discs from the threshold.
  /// Such a selective search is quick, and leaves good moves in the table for an exact one.
  /// `busy_moves` is null if only one thread searches.
  Endgame(ProofTable<ScoreBounds>& table, BusyMoves* busy_moves, Budget& budget,
          AnyEvaluator& evaluator, int margin)
      : table_(table),
        busy_moves_(busy_moves),
        budget_(budget),
        shallow_(evaluator, budget, ranks_),
        margin_(static_cast<std::uint8_t>(margin)) {}

  /// A fail-soft null-window search. It returns a bound on the mover's score, on the side of the
  /// odd `threshold` where the score lies. The result is meaningless once the budget is exhausted.
  int search(const Board& node, int threshold) {
    const int empties = std::popcount(~(node.own | node.enemy));
    if (empties <= LastMoves::kMaxEmpties) {
      const int bound = last_moves_.search(node.own, node.enemy, threshold);
      budget_.spend(last_moves_.take_nodes());
      return bound;
    }
    if (!budget_.visit()) {
      return threshold + 1;
    }
    if (node.legal == 0) {
      const Board passed = node.after_pass().with_legal_moves();
      return passed.legal == 0 ? final_score(node.own, node.enemy) : -search(passed, -threshold);
    }
    if (const int most = stability_bound(node.own, node.enemy, empties, threshold);
        most < threshold) {
      return most;
    }
    if (empties < kTableEmpties) {
      ScoreBounds not_stored;
      return search_moves(node, empties, threshold, not_stored);
    }
    return search_with_table(node, empties, threshold);
  }

 private:
  /// No variation has more than 64 moves, and no position has 64 legal moves.
  static constexpr std::size_t kMaxRankedMoves = 64 * 64;

  // Each technique is used from the number of empty cells at which it saves more time than it
  // costs.
  static constexpr int kTableEmpties = 8;
  static constexpr int kShallowSearchEmpties = 13;
  static constexpr int kAbdadaEmpties = 12;
  /// With more empty cells than this, the static evaluation is too inaccurate to prune by.
  static constexpr int kPruningEmpties = 16;

  /// An entry from a search with another margin gives only its best move, not its bounds.
  [[nodiscard]] ScoreBounds look_up(const Board& node) const {
    const ScoreBounds found = table_.find({node.own, node.enemy}).value_or(ScoreBounds{});
    return found.margin == margin_ ? found
                                   : ScoreBounds{.best_cell = found.best_cell, .margin = margin_};
  }

  int search_with_table(const Board& node, int empties, int threshold) {
    ScoreBounds known = look_up(node);
    if (known.low > threshold || known.high < threshold) {
      return known.low > threshold ? known.low : known.high;
    }
    if (margin_ != kExact && empties <= kPruningEmpties) {
      if (const int excess = shallow_.static_eval(node) - kDisc * threshold;
          std::abs(excess) > kDisc * margin_) {
        return excess > 0 ? threshold + 1 : threshold - 1;
      }
    }
    const int bound = search_moves(node, empties, threshold, known);
    if (!budget_.exhausted()) {
      (bound > threshold ? known.low : known.high) = static_cast<std::int16_t>(bound);
      known.effort = static_cast<std::uint8_t>(empties);
      table_.store({node.own, node.enemy}, known);
    }
    return bound;
  }

  int search_moves(const Board& node, int empties, int threshold, ScoreBounds& known) {
    Children children(node);
    const auto in_table = children.all().first(empties > kTableEmpties ? children.size() : 0);
    for (const Child& child : in_table) {
      table_.prefetch({child.own, child.enemy});
    }
    children.find_replies();
    // Enhanced transposition cutoff: a child's entry may refute this node without a search.
    for (const Child& child : in_table) {
      if (const int bound = -look_up(child).high; bound > threshold) {
        known.best_cell = static_cast<std::int16_t>(child.cell);
        return bound;
      }
    }

    const auto rank = [&](ChildIndex index) {
      return rank_of(children[index], empties, threshold);
    };
    MovePicker picker(children.indexes(), children.index_of(known.best_cell), rank, SIZE_MAX,
                      ranks_);
    AbdadaOrder order(empties >= kAbdadaEmpties ? busy_moves_ : nullptr,
                      3 * node.own + node.enemy + threshold, children.size());
    const auto cell_of = [&](std::size_t index) { return children[picker.pick(index)].cell; };
    int best = -kMaxDiscLead;
    for (std::size_t index = 0; (index = order.next(cell_of)) != AbdadaOrder::kDone;) {
      const Child& child = children[picker.pick(index)];
      best = std::max(best, -search(child, -threshold));
      if (best > threshold || budget_.exhausted()) {
        known.best_cell = static_cast<std::int16_t>(child.cell);
        break;
      }
    }
    return best;
  }

  /// Ranks a move by the fastest-first heuristic and, with many empty cells, by a shallow search
  /// around the threshold.
  int rank_of(const Child& child, int empties, int threshold) {
    constexpr int kMaxShallowDepth = 6;
    constexpr int kWindowDiscs = 11;
    const int cost = mobility_cost(child);
    if (empties < kShallowSearchEmpties) {
      return -cost;
    }
    const int depth = std::min((empties - kShallowSearchEmpties) / 4, kMaxShallowDepth);
    return -cost - cost / 2 -
           shallow_.search(child, depth, kDisc * (-threshold - kWindowDiscs),
                           kDisc * (-threshold + kWindowDiscs));
  }

  ProofTable<ScoreBounds>& table_;
  BusyMoves* busy_moves_;
  Budget& budget_;
  Stack<RankedMove> ranks_{kMaxRankedMoves};
  ShallowSearch shallow_;
  std::uint8_t margin_;
  LastMoves last_moves_;
};

}  // namespace ludolab::othello
