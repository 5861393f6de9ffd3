#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "ludolab/search/mcts/expansion.hpp"
#include "ludolab/search/mcts/mcts_tree.hpp"
#include "ludolab/search/mcts/simulator.hpp"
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

  TreePolicy(const G& game, E& evaluator, MctsTree& tree, NodeAllocator& allocator,
             const UctSettings& settings)
      : game_(game),
        evaluator_(evaluator),
        tree_(tree),
        allocator_(allocator),
        settings_(settings),
        moves_(game),
        ranks_(game.max_moves()) {}

  void set_thread(int thread) { thread_ = static_cast<std::uint8_t>(thread); }

  /// Selects a child of a node that has had `visits`, with progressive widening. Returns null only
  /// if the memory is full before the node has any child.
  MctsNode* select_child(MctsNode& node, std::uint32_t visits, const State& state, Seat mover) {
    const bool by_priors = settings_.puct > 0;
    const double exploration =
        settings_.exploration * (by_priors ? std::sqrt(visits + 1) : kVisitTables.sqrt_log(visits));
    double room = settings_.widening > 0 ? 1 + settings_.widening * std::sqrt(visits) : HUGE_VAL;
    MctsNode* child = block_at(node.first_block, state, 0);
    MctsNode* best = child;
    double best_ucb = -HUGE_VAL;
    for (std::uint32_t seen = 1; child != nullptr; ++seen) {
      const double total = child->total.load();
      const std::uint32_t tries = child->visits.load();
      if (tries == 0) {
        const bool beats_best =
            !by_priors || total + exploration * kVisitTables.prior(child->prior_code) > best_ucb;
        return beats_best ? child : best;
      }
      const bool lost = is_lost(*child, mover);
      const double weight =
          child->thread.load() == thread_ ? exploration : exploration * kForeignExploration;
      const double ucb = lost        ? -1
                         : by_priors ? puct(total, tries, weight, child->prior_code)
                                     : ucb1(total, tries, weight);
      best = ucb > best_ucb ? child : best;
      best_ucb = std::max(best_ucb, ucb);
      room -= lost ? 0 : 1;
      if (room < 1) {
        break;
      }
      child = child->ends_block ? block_at(child->next_block, state, seen) : child + 1;
    }
    return best;
  }

  /// Appends children to the `known` ones of a node, up to `wanted`, in the order of their priors
  /// and with ties broken pseudo-randomly. Some games have thousands of moves, so each expansion
  /// generates them again instead of storing them.
  [[gnu::noinline]] void expand(BlockLink& link, const State& state, std::uint32_t known,
                                std::uint32_t wanted) {
    if (!allocator_.has_room_for(std::min<std::size_t>(wanted, game_.max_moves()) - known)) {
      return;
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
    add_children(tree_, allocator_, link, {ranks, scramble, evaluates ? settings_.puct : 0}, known,
                 wanted);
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
  /// Cache affinity: a thread is a little slower to explore a child that another visited last, so
  /// most subtrees stay in one core's cache.
  static constexpr double kForeignExploration = 0.85;

  /// Follows a link after `known` children, and expands the node first if it must.
  MctsNode* block_at(BlockLink& link, const State& state, std::uint32_t known) {
    if (link.load() == MctsNode::kUnexpanded) {
      expand(link, state, known, std::max(2 * known, kFirstChildren));
    }
    return tree_.block_at(link);
  }

  [[nodiscard]] bool is_lost(const MctsNode& child, Seat mover) const {
    const Proof proof = child.proof.load();
    return proof.holds && settings_.solver && proof.outcome().share(mover, game_.seats()) == 0;
  }

  static double ucb1(double total, std::uint32_t visits, double exploration) {
    const double inverse_sqrt = kVisitTables.inverse_sqrt(visits);
    return (total * inverse_sqrt + exploration) * inverse_sqrt;
  }

  static double puct(double total, std::uint32_t visits, double exploration,
                     std::uint8_t prior_code) {
    return total / visits + exploration * kVisitTables.prior(prior_code) / (visits + 1);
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
  NodeAllocator& allocator_;
  UctSettings settings_;
  MoveStack<G> moves_;
  Stack<RankedMove> ranks_;
  std::uint8_t thread_ = 0;
};

}  // namespace ludolab
