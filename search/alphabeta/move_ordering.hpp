#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "ludolab/search/alphabeta/move_history.hpp"
#include "ludolab/search/alphabeta/node.hpp"
#include "ludolab/search/move_picker.hpp"

namespace ludolab {

/// The part of a MinimaxTree that ranks a node's moves, and learns from its cutoffs.
template <class Tree>
class MoveOrdering {
  using State = typename Tree::State;
  using Move = typename Tree::Move;
  using G = typename Tree::Rules;

 public:
  enum class Method { kHistory, kFastestFirst, kEvaluation };

  explicit MoveOrdering(Tree& tree) : tree_(tree) {}

  [[nodiscard]] Method method_for(const Node& node) const {
    const int depth = node.level.depth;
    if (tree_.move_history_.keeps_history()) {
      return Method::kHistory;
    }
    if (tree_.settings_.fastest_first && depth > 1 && depth <= kFastestFirstDepth &&
        node.level.expects_cutoff && !node.is_pv()) {
      return Method::kFastestFirst;
    }
    return depth >= kEvaluationDepth ? Method::kEvaluation : Method::kHistory;
  }

  /// A move with a higher rank is searched earlier.
  std::int32_t rank(const State& state, Move move, const Node& node, Method method) {
    if (method == Method::kHistory) {
      return tree_.move_history_.rank(encode(move), key_of(state, move, node), prior(state, move),
                                      node.level.ply);
    }
    return rank_by_position(state, move, node, method);
  }

  /// The move that `rank` would put first, if the game can find that faster for all moves at once.
  std::optional<AnyMove> first_move([[maybe_unused]] const State& state,
                                    [[maybe_unused]] const Node& node,
                                    [[maybe_unused]] Stack<RankedMove>& stack) {
    if constexpr (CountsReplies<G>) {
      if (method_for(node) == Method::kFastestFirst) {
        const auto moves = tree_.moves_.legal(state);
        const auto replies = stack.take(moves.size());
        tree_.game_.count_replies(state, replies);
        RankedMove best = INT64_MIN;
        for (std::size_t index = 0; index < moves.size(); ++index) {
          best = std::max(
              best, ranked(moves[index], fastest_first_rank(state, moves[index], replies[index])));
        }
        return unranked<AnyMove>(best);
      }
    }
    return std::nullopt;
  }

  /// Rewards the move at `index` for its cutoff, at the cost of those before it.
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

  [[nodiscard]] int prior(const State& state, Move move) const {
    return prior_of<G>(tree_.evaluator_, state, move);
  }

  [[nodiscard]] bool is_quiet(const State& state, Move move) const {
    return prior(state, move) < kCapturePrior;
  }

  [[nodiscard]] MoveHistory::Key key_of(const State& state, Move move, const Node& node) const {
    return MoveHistory::Key::of(tree_.game_, state, move, node.sign);
  }

 private:
  /// From this depth on, ordering moves by static evaluation rather than by priors saves more time
  /// than it costs.
  static constexpr int kEvaluationDepth = 3;
  /// Deeper nodes inherit a move with few replies through the transposition table.
  static constexpr int kFastestFirstDepth = 3;
  static constexpr int kPriorOfAReply = 4;

  [[nodiscard]] std::int32_t fastest_first_rank(const State& state, Move move,
                                                std::integral auto replies) const {
    return prior(state, move) - kPriorOfAReply * static_cast<int>(replies);
  }

  std::int32_t rank_by_position(const State& state, Move move, const Node& node, Method method) {
    const State next = after(tree_.game_, state, move);
    if (method == Method::kFastestFirst) {
      return fastest_first_rank(state, move, tree_.moves_.count(next));
    }
    if (tree_.game_.to_move(next) == kNobody) {
      return node.sign * tree_.scale_.result(tree_.game_.outcome(next), node.level.ply);
    }
    tree_.table_.prefetch(tree_.key_of(next, node.level.after_decision()));
    tree_.evaluator_.push(state, move, next);
    const Score score = tree_.static_eval(next);
    tree_.evaluator_.pop();
    return node.sign * score;
  }

  Tree& tree_;
};

}  // namespace ludolab
