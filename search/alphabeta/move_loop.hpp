#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/alphabeta/move_ordering.hpp"
#include "ludolab/search/alphabeta/node.hpp"
#include "ludolab/search/alphabeta/selectivity.hpp"
#include "ludolab/search/move_picker.hpp"

namespace ludolab {

/// The part of a MinimaxTree that searches a node's moves, and that prunes, reduces or extends
/// single moves. Its scores are from the mover's view.
template <class Tree>
class MoveLoop {
  using State = typename Tree::State;
  using Move = typename Tree::Move;
  using G = typename Tree::Rules;
  using Ordering = MoveOrdering<Tree>;

 public:
  MoveLoop(Tree& tree, std::size_t most_moves)
      : tree_(tree), ordering_(tree), options_(tree.settings_.selectivity), ranks_(most_moves) {}

  /// Searches the legal moves within the width. If the game can test the table's move alone, no
  /// others are generated until that has failed.
  Best<Move> search_legal(const State& state, Node node) {
    node.max_moves = node.level.depth > 1 ? tree_.settings_.width : options_.leaf_width;
    node.tt_move = node.tt_move ? node.tt_move : ordering_.first_move(state, node, ranks_);
    Best<Move> best{-kInfinity};
    if (const auto move = if_known_legal(tree_.game_, state, node.tt_move)) {
      best = search(state, {&*move, 1}, node);
      if (best.score >= node.window.beta) {
        return best;
      }
      node.floor = best.score;
      node.has_searched_tt_move = true;
    }
    const auto moves = tree_.moves_.legal(state);
    if (const Best<Move> other = search(state, moves, node); other.move) {
      best = other;
    }
    if (node.max_moves < moves.size()) {
      // A move that was left out might have saved the mover, so its loss is not proven.
      ++tree_.estimates_;
      best.score = std::max(best.score, -kMaxEval);
    }
    return best;
  }

  Best<Move> search(const State& state, std::span<const Move> moves, const Node& node) {
    const auto method = ordering_.method_for(node);
    const auto rank = [&](Move move) { return ordering_.rank(state, move, node, method); };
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
      if ((node.skips_tt_move || node.has_searched_tt_move) && encode(move) == node.tt_move) {
        continue;
      }
      // While every move so far loses, no move is pruned or reduced, so that a loss is still
      // proven.
      const std::size_t lateness = best.score < -kMaxEval ? 0 : index;
      if (node.is_selective && lateness > 0 && !node.is_pv() && !node.in_check &&
          options_.is_too_late(node, index) && is_quiet(state, move)) {
        ++tree_.estimates_;
        if (method == Ordering::Method::kHistory) {
          order.skip_the_rest();  // the captures came first
        }
        continue;
      }
      const Score score = score_of(state, move, node, window, node.is_selective ? lateness : index);
      best = score > best.score ? Best<Move>{score, move} : best;
      if (score >= window.beta || tree_.budget_->exhausted()) {
        ordering_.record_cutoff(state, picker, index, node);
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
    return ordering_.is_quiet(state, move);
  }

 private:
  /// Shallower searches are too short to be worth marking as busy for other threads.
  static constexpr int kAbdadaDepth = 3;

  [[nodiscard]] AbdadaOrder abdada_order(const State& state, const Node& node,
                                         std::size_t moves) const {
    BusyMoves* const busy = node.level.depth >= kAbdadaDepth ? tree_.settings_.busy_moves : nullptr;
    return {busy, busy != nullptr ? tree_.game_.hash(state) + node.level.depth : 0, moves};
  }

  /// Plays a move for the searches below, which may be several.
  State play(const State& state, Move move, const Node& node) {
    if (tree_.move_history_.keeps_continuations()) {
      tree_.move_history_.enter(node.level.ply, ordering_.key_of(state, move, node));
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
    const int order = index > 0 ? ordering_.prior(state, move) : kCapturePrior;
    const bool may_prune = order < kCapturePrior && !node.in_check && level.ply > 0;
    int reduction = 0;
    if (order < kCapturePrior && options_.lmr > 0) {
      reduction = options_.reduction(
          node, index, tree_.move_history_.score(ordering_.key_of(state, move, node), level.ply));
    }
    const int reduced_depth = std::max(level.depth - reduction, 1);
    if (may_prune && order < 0 && !options_.retreats) {
      ++tree_.estimates_;
      return -kMaxEval;
    }

    const bool gives_check = may_give_check(tree_.game_, state, move) &&
                             is_in_check(tree_.game_, tree_.state_after(state, move, node.sign));
    if (gives_check) {
      level.depth += options_.checks && tree_.may_extend(level) ? 1 : 0;
      reduction = options_.checks ? 0 : reduction - 1;
    } else if (may_prune) {
      if (const Score most = optimistic_score(state, move, node, reduced_depth, window.alpha);
          most <= window.alpha && std::abs(window.alpha) < kMaxEval / 2) {
        ++tree_.estimates_;
        return most;
      }
    }
    const State next = play(state, move, node);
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
  Ordering ordering_;
  Selectivity options_;
  Stack<RankedMove> ranks_;
};

}  // namespace ludolab
