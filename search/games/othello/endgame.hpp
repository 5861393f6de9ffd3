#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/games/othello/fastest_first.hpp"
#include "ludolab/search/games/othello/shallow_search.hpp"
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
  Endgame(ProofTable<ScoreBounds>& table, FastestFirstSearch& fastest_first, BusyMoves* busy_moves,
          Budget& budget, AnyEvaluator& evaluator, int margin)
      : table_(table),
        fastest_first_(fastest_first),
        busy_moves_(busy_moves),
        budget_(budget),
        shallow_(evaluator, budget),
        margin_(static_cast<std::uint8_t>(margin)) {}

  /// A fail-soft null-window search. It returns a bound on the mover's score, on the side of the
  /// odd `threshold` where the score lies. The result is meaningless once the budget is exhausted.
  int search(const Board& node, int threshold) {
    const int empties = std::popcount(~(node.own | node.enemy));
    if (empties <= FastestFirstSearch::kMaxEmpties) {
      const int bound = fastest_first_.search(node, empties, threshold);
      budget_.spend(fastest_first_.take_nodes());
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
    return search_with_table(node, empties, threshold);
  }

 private:
  // Each technique is used from the number of empty cells at which it saves more time than it
  // costs.
  static constexpr int kEvaluationEmpties = 13;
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
    // Enhanced transposition cutoff: a child's entry may refute this node without a search.
    const std::size_t in_table =
        empties > FastestFirstSearch::kMaxEmpties + 1 ? children.size() : 0;
    for (std::size_t index = 0; index < in_table; ++index) {
      table_.prefetch({children[index].own, children[index].enemy});
    }
    for (std::size_t index = 0; index < in_table; ++index) {
      if (const int bound = -look_up(children[index]).high; bound > threshold) {
        known.best_cell = static_cast<std::int16_t>(children.cell(index));
        return bound;
      }
    }

    // The table's move comes first. The others are evaluated only if it fails.
    std::array<std::uint8_t, 64> picks;
    std::size_t picked = 0;
    if (known.best_cell >= 0) {
      picks[picked++] =
          children.take(std::popcount(node.legal & ((Discs{1} << known.best_cell) - 1)));
    }
    const std::size_t first_evaluated = picked;
    const auto child_at = [&](std::size_t place) {
      if (place == picked) {
        if (place == first_evaluated && place + 1 < children.size()) {
          add_evaluations(children, empties, threshold);
        }
        picks[picked++] = children.take_cheapest();
      }
      return picks[place];
    };
    AbdadaOrder order(empties >= kAbdadaEmpties ? busy_moves_ : nullptr,
                      3 * node.own + node.enemy + threshold, children.size());
    int best = -kMaxDiscLead;
    for (std::size_t place = 0; (place = order.next(child_at)) != AbdadaOrder::kDone;) {
      const std::size_t index = child_at(place);
      best = std::max(best, -search(children[index], -threshold));
      if (best > threshold || budget_.exhausted()) {
        known.best_cell = static_cast<std::int16_t>(children.cell(index));
        break;
      }
    }
    return best;
  }

  /// Adds to each move's cost the result of a shallow search around the threshold, which is deeper
  /// and weighs more with more empty cells.
  void add_evaluations(Children& children, int empties, int threshold) {
    if (empties < kEvaluationEmpties) {
      return;
    }
    constexpr int kMaxShallowDepth = 6;
    constexpr int kWindowDiscs = 11;
    const int depth = std::min((empties - kEvaluationEmpties) / 3, kMaxShallowDepth);
    for (std::size_t index = 0; index < children.size(); ++index) {
      if (!children.is_taken(index)) {
        const int reply =
            shallow_.search(children[index], depth, kDisc * (-threshold - kWindowDiscs),
                            kDisc * (-threshold + kWindowDiscs));
        children.add_cost(index, reply * (empties - 5) / 12);
      }
    }
  }

  ProofTable<ScoreBounds>& table_;
  FastestFirstSearch& fastest_first_;
  BusyMoves* busy_moves_;
  Budget& budget_;
  ShallowSearch shallow_;
  std::uint8_t margin_;
};

}  // namespace ludolab::othello
