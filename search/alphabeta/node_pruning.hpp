#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <vector>

#include "ludolab/search/alphabeta/node.hpp"
#include "ludolab/search/alphabeta/selectivity.hpp"
#include "ludolab/search/alphabeta/transposition_table.hpp"

namespace ludolab {

/// The part of a MinimaxTree that judges a node before any of its moves is searched. Each method
/// returns a bound outside the mover's window if it cuts the node off.
template <class Tree>
class NodePruning {
  using State = typename Tree::State;
  using Move = typename Tree::Move;
  using Table = TranspositionTable;

 public:
  NodePruning(Tree& tree, std::size_t plies)
      : tree_(tree), options_(tree.settings_.selectivity), evals_(plies + 2, Node::kNoEval) {}

  /// Also fills in what the node's moves are selected by.
  std::optional<Score> prune(const State& state, Node& node, const Table::Probe& entry) {
    node.is_selective = options_.selects_moves();
    evaluate(state, node);
    std::optional<Score> bound;
    if (node.eval != Node::kNoEval && !node.is_pv() && std::abs(node.window.beta) < kMaxEval / 2) {
      const Score estimate = best_estimate(node, entry);
      (bound = reverse_futility(node, estimate)) || (bound = null_move(state, node, estimate)) ||
          (bound = probcut(state, node));
    }
    return bound ? bound : singular_search(state, node, entry);
  }

  void forget(int ply) { evals_[ply + 2] = Node::kNoEval; }

 private:
  [[nodiscard]] Score margin(double log_odds) const {
    return std::min(tree_.scale_.from_log_odds(log_odds), kMaxEval / 2);
  }

  void evaluate(const State& state, Node& node) {
    node.in_check = is_in_check(tree_.game_, state);
    if (!node.in_check && options_.evaluates_nodes()) {
      node.eval = node.sign * tree_.static_eval(state);
    }
    const Score earlier = evals_[node.level.ply];
    node.improving = earlier == Node::kNoEval || node.eval > node.sign * earlier;
    evals_[node.level.ply + 2] = node.eval == Node::kNoEval ? node.eval : node.sign * node.eval;
  }

  /// Returns the table's score if it is a lower bound for the mover, or with `-1` an upper bound.
  static std::optional<Score> stored_bound(const Node& node, const Table::Probe& entry, int side) {
    const int flag = side * node.sign > 0 ? Table::kLowerBound : Table::kUpperBound;
    const bool is_usable =
        (entry.deepest.flags & flag) != 0 && std::abs(entry.deepest.score) < kMaxEval / 2;
    return is_usable ? std::optional(node.sign * entry.deepest.score) : std::nullopt;
  }

  /// The static evaluation, corrected by the bounds of a shallower search.
  static Score best_estimate(const Node& node, const Table::Probe& entry) {
    return std::min(std::max(node.eval, stored_bound(node, entry, 1).value_or(-kInfinity)),
                    stored_bound(node, entry, -1).value_or(kInfinity));
  }

  [[nodiscard]] std::optional<Score> reverse_futility(const Node& node, Score estimate) const {
    if (options_.futility == 0 || node.level.depth > options_.futility_depth) {
      return std::nullopt;
    }
    const Score least =
        estimate - margin(options_.futility * (node.level.depth - (node.improving ? 0.5 : 0)));
    return least >= node.window.beta ? std::optional(least) : std::nullopt;
  }

  std::optional<Score> null_move(const State& state, const Node& node, Score estimate) {
    if (options_.null_move == 0 || estimate < node.window.beta || node.level.depth <= 1) {
      return std::nullopt;
    }
    State passed = state;
    if (!skip_turn(tree_.game_, passed)) {
      return std::nullopt;
    }
    tree_.move_history_.enter_null_move(node.level.ply);
    const Level shallow{options_.depth_after_null_move(node.level.depth), node.level.ply + 1, 0,
                        !node.level.expects_cutoff};
    const Score score = node.sign * tree_.search_child(state, Move{}, passed,
                                                       node.window.times(node.sign), shallow);
    // A pass proves no result.
    return score >= node.window.beta
               ? std::optional(score > kMaxEval / 2 ? node.window.beta : score)
               : std::nullopt;
  }

  /// ProbCut (Buro, 1995): a shallow search that falls far enough outside the window predicts that
  /// the deep one will. Multi-ProbCut (Buro, 1997) tries the static evaluation first, and has a
  /// margin for each pair of depths and each stage of the game. Only the side of the window where
  /// the evaluation lies is tried.
  std::optional<Score> probcut(const State& state, const Node& node) {
    const int depth = node.level.depth;
    const int shallow = Selectivity::probcut_depth(depth);
    const Score alpha = node.window.alpha;
    const bool is_ahead = node.eval > alpha;
    const Score bound = is_ahead ? node.window.beta : alpha;
    double log_odds = options_.probcut;
    if (options_.mpc > 0) {
      const double progress = tree_.evaluator_.progress(state);
      if (std::abs(node.eval - alpha) >
          margin(options_.mpc_static * options_.mpc_margin(depth, 0, progress))) {
        return bound;
      }
      log_odds = log_odds > 0 ? log_odds : options_.mpc_margin(depth, shallow, progress);
    }
    if (log_odds == 0 || depth < Selectivity::kProbCutDepth) {
      return std::nullopt;
    }
    const Score threshold = alpha + (is_ahead ? margin(log_odds) : -margin(log_odds));
    const bool is_above = search_again(state, node, threshold, shallow) > threshold;
    return is_above == is_ahead ? std::optional(bound) : std::nullopt;
  }

  /// A null-window search of the same position to another depth.
  Score search_again(const State& state, const Node& node, Score alpha, int depth) {
    return node.sign * tree_.search(state, Window{alpha, alpha + 1}.times(node.sign),
                                    node.level.with_depth(depth));
  }

  /// Singular extensions: the table's move is searched deeper if all others fall well short of it.
  /// If another reaches beta too, the node is cut off (multi-cut).
  std::optional<Score> singular_search(const State& state, Node& node, const Table::Probe& entry) {
    constexpr int kMostMissingPlies = 3;
    const int depth = node.level.depth;
    if (options_.singular == 0 || !node.tt_move || depth < Selectivity::kSingularDepth ||
        entry.deepest.depth < depth - kMostMissingPlies || !tree_.may_extend(node.level)) {
      return std::nullopt;
    }
    const auto stored = stored_bound(node, entry, 1);
    if (!stored) {
      return std::nullopt;
    }
    const Score threshold = *stored - margin(options_.singular * depth);
    Node others = node;
    others.window = {threshold - 1, threshold};
    others.level.depth = (depth - 1) / 2;
    others.skips_tt_move = true;
    const Score score = tree_.move_loop_.search(state, tree_.moves_.legal(state), others).score;
    if (score < threshold) {
      node.tt_move_extension = 1;
    } else if (threshold >= node.window.beta) {
      return threshold;
    } else if (*stored >= node.window.beta) {
      node.tt_move_extension = -1;
    }
    return std::nullopt;
  }

  Tree& tree_;
  Selectivity options_;
  std::vector<Score> evals_;  ///< by ply + 2, from the searching seat's view
};

}  // namespace ludolab
