#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "ludolab/search/mcts/expansion.hpp"
#include "ludolab/search/mcts/mcts_tree.hpp"
#include "ludolab/search/mcts/visit_tables.hpp"
#include "ludolab/search/move_picker.hpp"
#include "ludolab/search/score.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

/// What a simulation does at one node: selection by UCB1 or PUCT, expansion, and the value of a
/// leaf.
template <Game G, Evaluator<G> E>
class TreePolicy {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;

  TreePolicy(const G& game, E& evaluator, MctsTree& tree, const UctSettings& settings)
      : game_(game),
        evaluator_(evaluator),
        tree_(tree),
        settings_(settings),
        moves_(game),
        ranks_(game.max_moves()) {}

  void set_share(RootShare share) { share_ = share; }

  /// Selects a child, with progressive widening. Returns null only if the memory is full before the
  /// node has any child.
  MctsNode* select_child(MctsNode& node, const State& state, Seat mover) {
    const bool by_priors = settings_.puct > 0;
    const double exploration =
        settings_.exploration *
        (by_priors ? std::sqrt(node.visits + 1) : kVisitTables.sqrt_log(node.visits));
    double room =
        settings_.widening > 0 ? 1 + settings_.widening * std::sqrt(node.visits) : HUGE_VAL;
    std::uint32_t best = 0;  // not a pointer: the children move as they grow
    double best_ucb = -HUGE_VAL;
    for (std::uint32_t index = 0; room >= 1; ++index) {
      if (index == node.children &&
          (node.has_all_children() || !expand(node, state, std::max(2 * index, kFirstChildren)))) {
        break;
      }
      MctsNode& child = tree_.children(node)[index];
      if (child.visits == 0) {
        const bool beats_best =
            !by_priors ||
            child.total + exploration * kVisitTables.prior(child.prior_code) > best_ucb;
        return &tree_.children(node)[beats_best ? index : best];
      }
      const bool lost =
          settings_.solver && child.proven && child.proof().share(mover, game_.seats()) == 0;
      const double ucb = lost ? -1 : ucb_of(child, exploration);
      room -= lost ? 0 : 1;
      best = ucb > best_ucb ? index : best;
      best_ucb = std::max(best_ucb, ucb);
    }
    return node.children == 0 ? nullptr : &tree_.children(node)[best];
  }

  /// Gives a node up to `wanted` children in the order of their priors, with ties broken
  /// pseudo-randomly. Some games have thousands of moves, so each expansion generates them again
  /// instead of storing them.
  [[gnu::noinline]] bool expand(MctsNode& node, const State& state, std::uint32_t wanted) {
    if (!tree_.has_room_for(std::min<std::size_t>(wanted, game_.max_moves()))) {
      return false;
    }
    const auto moves = moves_.legal(state);
    const auto ranks = ranks_.take(moves.size());
    const bool decision = game_.to_move(state) != kChance;
    const auto scramble = static_cast<std::uint32_t>(game_.hash(state));
    const bool evaluates = decision && settings_.puct > 0;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const Move move = moves[index];
      const int prior = decision && !evaluates ? prior_of<G>(evaluator_, state, move) : 0;
      ranks[index] = ranked(move, evaluates ? score_after(state, move) : prior) ^ scramble;
    }
    add_children(tree_, node, {ranks, scramble, evaluates ? settings_.puct : 0}, wanted, share_);
    return true;
  }

  SeatValues results_at(const State& state) {
    const int seats = game_.seats();
    if (game_.to_move(state) == kNobody) {
      return game_.outcome(state).shares(seats);
    }
    evaluator_.reset(state);
    const SeatValues strengths = evaluator_.value(state);
    SeatValues results{};
    for (Seat seat = 0; seat < seats; ++seat) {
      results[seat] = compressed_result(log_odds(strengths, seat, seats));
    }
    return results;
  }

 private:
  static constexpr std::uint32_t kFirstChildren = 8;

  [[nodiscard]] double ucb_of(const MctsNode& child, double exploration) const {
    if (settings_.puct > 0) {
      return child.mean() + exploration * kVisitTables.prior(child.prior_code) / (child.visits + 1);
    }
    const double inverse_sqrt = kVisitTables.inverse_sqrt(child.visits);
    return (child.total * inverse_sqrt + exploration) * inverse_sqrt;
  }

  /// The mover's evaluation after a move, on the score scale of a minimax search without chance.
  Score score_after(const State& state, Move move) {
    const ScoreScale scale(game_.to_move(state), game_.seats(), false);
    const State next = after(game_, state, move);
    if (game_.to_move(next) == kNobody) {
      return scale.result(game_.outcome(next), 0);
    }
    evaluator_.reset(next);
    return scale.from_strengths(evaluator_.value(next));
  }

  const G& game_;
  E& evaluator_;
  MctsTree& tree_;
  UctSettings settings_;
  MoveStack<G> moves_;
  Stack<RankedMove> ranks_;
  RootShare share_;
};

}  // namespace ludolab
