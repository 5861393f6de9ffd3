#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "ludolab/search/games/othello/move_ordering.hpp"
#include "ludolab/search/limits.hpp"
#include "ludolab/search/solve/proof_table.hpp"
#include "ludolab/search/work_order.hpp"

namespace ludolab::othello {

struct ScoreBounds {
  std::int16_t low = -kWipeOut;
  std::int16_t high = kWipeOut;
  std::int16_t best_cell = -1;
  std::uint8_t trust = 0;   ///< of the search that found them
  std::uint8_t effort = 0;  ///< the empty cells
};

/// One thread's search of an Othello position to the end of the game.
class Endgame {
 public:
  /// No guess is ever this far from a bar.
  static constexpr int kExact = 255;

  /// It takes a guess for the truth if that is over `trust` discs from the bar. Such a search is
  /// quick, and leaves good moves in the table for an exact one. `claims` is null for a lone
  /// thread.
  Endgame(ProofTable<ScoreBounds>& table, Claims* claims, Budget& budget, AnyEvaluator& evaluator,
          int trust)
      : table_(table),
        claims_(claims),
        budget_(budget),
        evaluator_(evaluator),
        trust_(static_cast<std::uint8_t>(trust)) {}

  /// A bound on the mover's score, on the side of the odd `bar` where the score lies. It means
  /// nothing once the budget is exhausted.
  int search(const Child& node, int bar) {
    const int empties = std::popcount(~(node.own | node.enemy));
    if (empties <= LastMoves::kMostEmpties) {
      const int bound = last_moves_.search(node.own, node.enemy, bar);
      budget_.spend(last_moves_.take_nodes());
      return bound;
    }
    if (!budget_.visit()) {
      return bar + 1;
    }
    if (node.moves == 0) {
      const Child passed = after_a_pass(node);
      return passed.moves == 0 ? final_score(node.own, node.enemy) : -search(passed, -bar);
    }
    if (const int most = ceiling(node.own, node.enemy, empties, bar); most < bar) {
      return most;
    }
    if (empties < kTableEmpties) {
      ScoreBounds unkept;
      return best_of(node, empties, bar, unkept);
    }
    return search_with_table(node, empties, bar);
  }

 private:
  // The empty cells from which each step saves more time than it takes.
  static constexpr int kTableEmpties = 8;
  static constexpr int kLookAheadEmpties = 13;
  static constexpr int kClaimEmpties = 12;
  /// With more, guesses are too poor to trust.
  static constexpr int kTrustEmpties = 16;

  /// Bounds from a search with another trust are of no use, but its move is.
  [[nodiscard]] ScoreBounds look_up(const Child& node) const {
    const ScoreBounds found = table_.find({node.own, node.enemy}).value_or(ScoreBounds{});
    return found.trust == trust_ ? found
                                 : ScoreBounds{.best_cell = found.best_cell, .trust = trust_};
  }

  int search_with_table(const Child& node, int empties, int bar) {
    ScoreBounds known = look_up(node);
    if (known.low > bar || known.high < bar) {
      return known.low > bar ? known.low : known.high;
    }
    if (trust_ != kExact && empties <= kTrustEmpties) {
      if (const int excess = guess_score(node, evaluator_) - kDisc * bar;
          std::abs(excess) > kDisc * trust_) {
        return excess > 0 ? bar + 1 : bar - 1;
      }
    }
    const int bound = best_of(node, empties, bar, known);
    if (!budget_.exhausted()) {
      (bound > bar ? known.low : known.high) = static_cast<std::int16_t>(bound);
      known.effort = static_cast<std::uint8_t>(empties);
      table_.store({node.own, node.enemy}, known);
    }
    return bound;
  }

  int best_of(const Child& node, int empties, int bar, ScoreBounds& known) {
    ChildRoom room;
    const std::span<Child> children = list_children(node, room);
    const auto tabled = children.first(empties > kTableEmpties ? children.size() : 0);
    for (const Child& child : tabled) {
      table_.prefetch({child.own, child.enemy});
    }
    std::ranges::for_each(children, rank_by_replies);
    for (const Child& child : tabled) {
      if (const int bound = -look_up(child).high; bound > bar) {
        known.best_cell = static_cast<std::int16_t>(child.cell);
        return bound;
      }
    }

    Picker picker{children, known.best_cell, empties, bar, budget_, evaluator_};
    WorkOrder order(empties >= kClaimEmpties ? claims_ : nullptr, 3 * node.own + node.enemy + bar,
                    children.size());
    const auto cell_of = [&](std::size_t index) { return picker.pick(index).cell; };
    int best = -kWipeOut;
    for (std::size_t index = 0; (index = order.next(cell_of)) != WorkOrder::kDone;) {
      const Child& child = picker.pick(index);
      best = std::max(best, -search(child, -bar));
      if (best > bar || budget_.exhausted()) {
        known.best_cell = static_cast<std::int16_t>(child.cell);
        break;
      }
    }
    return best;
  }

  /// Puts the children in order as they are asked for. It looks ahead only once the table's move
  /// has failed.
  struct Picker {
    std::span<Child> children;
    int hint;
    int empties;
    int bar;
    Budget& budget;
    AnyEvaluator& evaluator;
    std::size_t picked = 0;
    bool looked_ahead = false;

    const Child& pick(std::size_t index) {
      if (index == picked) {
        const auto rest = children.subspan(picked++);
        auto next = index == 0 ? std::ranges::find(rest, hint, &Child::cell) : rest.end();
        if (next == rest.end()) {
          if (empties >= kLookAheadEmpties && rest.size() > 1 &&
              !std::exchange(looked_ahead, true)) {
            add_look_aheads(rest);
          }
          next = std::ranges::min_element(rest, {}, &Child::rank);
        }
        std::swap(rest.front(), *next);
      }
      return children[index];
    }

    void add_look_aheads(std::span<Child> rest) const {
      constexpr int kDeepest = 6;
      constexpr int kDiscsOfInterest = 11;
      const int depth = std::min((empties - kLookAheadEmpties) / 4, kDeepest);
      std::uint64_t nodes = 0;
      for (Child& child : rest) {
        child.rank +=
            child.rank / 2 + look_ahead(child, depth, kDisc * (-bar - kDiscsOfInterest),
                                        kDisc * (-bar + kDiscsOfInterest), evaluator, nodes);
      }
      budget.spend(nodes);
    }
  };

  ProofTable<ScoreBounds>& table_;
  Claims* claims_;
  Budget& budget_;
  AnyEvaluator& evaluator_;
  std::uint8_t trust_;
  LastMoves last_moves_;
};

}  // namespace ludolab::othello
