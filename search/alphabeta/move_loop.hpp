#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/alphabeta/move_history.hpp"
#include "ludolab/search/alphabeta/node.hpp"
#include "ludolab/search/alphabeta/selectivity.hpp"
#include "ludolab/search/move_picker.hpp"

namespace ludolab {

/// The part of a MinimaxTree that orders a node's moves and searches them, and that prunes, reduces
/// or extends single moves. Its scores are from the mover's view.
template <class Tree>
class MoveLoop {
  using State = typename Tree::State;
  using Move = typename Tree::Move;
  using G = typename Tree::Rules;

 public:
  MoveLoop(Tree& tree, std::size_t most_moves)
      : tree_(tree), options_(tree.settings_.selectivity), ranks_(most_moves) {}

  Best<Move> search(const State& state, std::span<const Move> moves, const Node& node) {
    const auto rank = [&](Move move) { return rank_of(state, move, node); };
    const bool tries_all_leaves =
        node.level.depth == 1 && node.max_moves == SIZE_MAX && options_.late_moves == 0;
    MovePicker<Move, decltype(rank)> picker(moves, node.tt_move, rank,
                                            tries_all_leaves ? 0 : node.max_moves, ranks_);
    Window window = node.window;
    Best<Move> best{node.floor};
    AbdadaOrder order = abdada_order(state, node, std::min(moves.size(), node.max_moves));
    const auto code_of = [&](std::size_t index) { return encode(picker.pick(index)); };
    for (std::size_t index = 0; (index = order.next(code_of)) != AbdadaOrder::kDone;) {
      window.alpha = std::max(window.alpha, best.score);
      const Move move = picker.pick(index);
      if (node.skips_tt_move && encode(move) == node.tt_move) {
        continue;
      }
      // While every move so far loses, no move is pruned or reduced, so that a loss is still
      // proven.
      const std::size_t lateness = best.score < -kMaxEval ? 0 : index;
      if (node.is_selective && lateness > 0 && !node.is_pv() && !node.in_check &&
          options_.is_too_late(node, index) && is_quiet(state, move)) {
        ++tree_.estimates_;
        if (!orders_by_evaluation(node)) {
          order.skip_the_rest();  // the captures came first
        }
        continue;
      }
      const Score score = score_of(state, move, node, window, node.is_selective ? lateness : index);
      best = score > best.score ? Best<Move>{score, move} : best;
      if (score >= window.beta || tree_.budget_->exhausted()) {
        record_cutoff(state, picker, index, node);
        break;
      }
    }
    return best;
  }

  /// Searches the move at `index` in its node's order. At the root, none is pruned.
  Score score_of(const State& state, Move move, const Node& node, Window window,
                 std::size_t index) {
    return node.is_selective
               ? selective_score(state, move, node, window, index)
               : principal_variation_search(state, move, play(state, move, node), node.sign, window,
                                            node.level, index == 0);
  }

  [[nodiscard]] bool is_quiet(const State& state, Move move) const {
    return prior(state, move) < kCapturePrior;
  }

 private:
  /// From this depth on, ordering moves by static evaluation rather than by priors saves more time
  /// than it costs.
  static constexpr int kOrderByEvaluationDepth = 3;
  /// Shallower searches are too short to be worth marking as busy for other threads.
  static constexpr int kAbdadaDepth = 3;

  [[nodiscard]] int prior(const State& state, Move move) const {
    return prior_of<G>(tree_.evaluator_, state, move);
  }

  [[nodiscard]] MoveHistory::Key key_of(const State& state, Move move, const Node& node) const {
    return MoveHistory::Key::of(tree_.game_, state, move, node.sign);
  }

  [[nodiscard]] AbdadaOrder abdada_order(const State& state, const Node& node,
                                         std::size_t moves) const {
    BusyMoves* const busy = node.level.depth >= kAbdadaDepth ? tree_.settings_.busy_moves : nullptr;
    return {busy, busy != nullptr ? tree_.game_.hash(state) + node.level.depth : 0, moves};
  }

  [[nodiscard]] bool orders_by_evaluation(const Node& node) const {
    return node.level.depth >= kOrderByEvaluationDepth && !tree_.move_history_.keeps_history();
  }

  std::int32_t rank_of(const State& state, Move move, const Node& node) {
    const MoveHistory& history = tree_.move_history_;
    if (!orders_by_evaluation(node)) {
      return history.rank(encode(move), key_of(state, move, node), prior(state, move),
                          node.level.ply);
    }
    const State next = after(tree_.game_, state, move);
    if (tree_.game_.to_move(next) == kNobody) {
      return node.sign * tree_.scale_.result(tree_.game_.outcome(next), node.level.ply);
    }
    tree_.evaluator_.push(state, move, next);
    const Score score = tree_.static_eval(next);
    tree_.evaluator_.pop();
    return node.sign * score;
  }

  template <class Picker>
  void record_cutoff(const State& state, Picker& picker, std::size_t index, const Node& node) {
    MoveHistory& history = tree_.move_history_;
    if (history.keeps_history()) {
      if (node.level.depth <= 0 || !is_quiet(state, picker.pick(index))) {
        return;
      }
      for (std::size_t tried = node.skips_tt_move ? 1 : 0; tried <= index; ++tried) {
        history.record(key_of(state, picker.pick(tried), node), node.level.ply, node.level.depth,
                       tried == index);
      }
    }
    history.set_killer(node.level.ply, encode(picker.pick(index)));
  }

  /// Plays a move for the searches below, which may be several.
  State play(const State& state, Move move, const Node& node) {
    if (tree_.move_history_.keeps_continuations()) {
      tree_.move_history_.enter(node.level.ply, key_of(state, move, node));
    }
    return tree_.state_after(state, move, node.sign);
  }

  Score child_score(const State& state, Move move, const State& next, int sign, Window window,
                    Level child) {
    return sign * tree_.search_child(state, move, next, window.times(sign), child);
  }

  /// After the first move, a null window tries to show cheaply that a move is no better.
  Score principal_variation_search(const State& state, Move move, const State& next, int sign,
                                   Window window, Level level, bool first) {
    const bool is_null = window.beta == window.alpha + 1;
    // A null window seldom cuts off a chance node, so games with chance skip the null-window
    // search.
    if (!first && level.depth > 1 && !is_null && !has_chance(tree_.game_)) {
      const Score bound = child_score(state, move, next, sign, {window.alpha, window.alpha + 1},
                                      level.after_decision(true));
      if (bound <= window.alpha || bound >= window.beta) {
        return bound;
      }
    }
    return child_score(state, move, next, sign, window,
                       level.after_decision(is_null && !level.expects_cutoff));
  }

  /// The most that a quiet move is expected to get in a search of `depth`. Futility pruning bounds
  /// its gain, and static exchange pruning rejects one that loses more than it could win back.
  [[nodiscard]] Score optimistic_score([[maybe_unused]] const State& state,
                                       [[maybe_unused]] Move move, const Node& node, int depth,
                                       Score alpha) const {
    if (options_.futility > 0 && depth <= options_.futility_depth) {
      const Score most = node.eval + tree_.scale_.from_log_odds(options_.futility * depth);
      if (most <= alpha) {
        return std::max(most, -kMaxEval);
      }
    }
    if constexpr (HasStaticExchange<G>) {
      const auto threshold = static_cast<int>(-options_.exchange * depth);
      if (options_.exchange > 0 && !tree_.game_.wins_exchange(state, move, threshold)) {
        return -kMaxEval;
      }
    }
    return kInfinity;
  }

  /// Scores a move with extensions and, if it is quiet and `index` is above 0, with pruning and
  /// late move reductions. A pruned move gets a bound.
  Score selective_score(const State& state, Move move, const Node& node, Window window,
                        std::size_t index) {
    Level level = node.level;
    const int order = index > 0 ? prior(state, move) : kCapturePrior;
    const bool may_prune = order < kCapturePrior && !node.in_check && level.ply > 0;
    int reduction = 0;
    if (order < kCapturePrior && options_.lmr > 0) {
      reduction = options_.reduction(
          node, index, tree_.move_history_.score(key_of(state, move, node), level.ply));
    }
    const int reduced_depth = std::max(level.depth - reduction, 1);
    if (may_prune && order < 0 && !options_.retreats) {
      ++tree_.estimates_;
      return -kMaxEval;
    }

    const State next = play(state, move, node);
    if (is_in_check(tree_.game_, next)) {
      level.depth += options_.checks && tree_.may_extend(level) ? 1 : 0;
      reduction = options_.checks ? 0 : reduction - 1;
    } else if (may_prune) {
      if (const Score most = optimistic_score(state, move, node, reduced_depth, window.alpha);
          most <= window.alpha && std::abs(window.alpha) < kMaxEval / 2) {
        ++tree_.estimates_;
        return most;
      }
    }
    if (node.tt_move_extension != 0 && encode(move) == node.tt_move) {
      level.depth = std::min(level.depth + node.tt_move_extension, node.level.depth + 1);
    }
    if (reduction = std::min(reduction, level.depth - 2); reduction > 0) {
      const Score bound =
          child_score(state, move, next, node.sign, {window.alpha, window.alpha + 1},
                      level.with_depth(level.depth - reduction).after_decision(true));
      if (bound <= window.alpha) {
        return bound;
      }
    }
    return principal_variation_search(state, move, next, node.sign, window, level, index == 0);
  }

  Tree& tree_;
  Selectivity options_;
  Stack<RankedMove> ranks_;
};

}  // namespace ludolab
