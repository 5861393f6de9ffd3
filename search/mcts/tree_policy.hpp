#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "ludolab/search/mcts/mcts_tree.hpp"
#include "ludolab/search/mcts/visit_tables.hpp"
#include "ludolab/search/move_picker.hpp"
#include "ludolab/search/score.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

struct UctSettings {
  double exploration = 0;
  double widening = 0;  ///< a node tries 1 + widening * sqrt(visits) moves; with 0, all of them
  /// If above 0, PUCT (Rosin, 2011) picks moves, with priors that are a softmax of their
  /// evaluations at this temperature.
  double puct = 0;
  int rollout_plies = 0;
  std::uint32_t batch = 1;
  bool solver = false;
};

/// A tree has every `stride`th of the root's moves, by their priors, from the one at `first`.
struct RootShare {
  std::size_t first = 0;
  std::size_t stride = 1;
};

struct Simulated {
  std::uint32_t simulations = 0;
  int depth = 0;  ///< the most decisions that one made in the tree
};

/// What a simulation does at one node: which children it makes, which it follows, and what a leaf
/// is worth.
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

  /// Null only if the memory is full before the node has any child.
  MctsNode* select_child(MctsNode& node, const State& state, Seat mover) {
    const bool by_priors = settings_.puct > 0;
    const double boldness =
        settings_.exploration *
        (by_priors ? std::sqrt(node.visits + 1) : kVisitTables.root_of_logarithm(node.visits));
    double room =
        settings_.widening > 0 ? 1 + settings_.widening * std::sqrt(node.visits) : HUGE_VAL;
    std::uint32_t best = 0;  // not a pointer: the children move as they grow
    double best_urgency = -HUGE_VAL;
    for (std::uint32_t index = 0; room >= 1; ++index) {
      if (index == node.children &&
          (node.has_all_children() || !grow(node, state, std::max(2 * index, kFirstChildren)))) {
        break;
      }
      MctsNode& child = tree_.children(node)[index];
      if (child.visits == 0) {
        const bool is_worth_it =
            !by_priors ||
            child.total + boldness * kVisitTables.prior(child.surprise) > best_urgency;
        return &tree_.children(node)[is_worth_it ? index : best];
      }
      const bool lost =
          settings_.solver && child.proven && child.proof().share(mover, game_.seats()) == 0;
      const double urgency = lost ? -1 : urgency_of(child, boldness);
      room -= lost ? 0 : 1;
      best = urgency > best_urgency ? index : best;
      best_urgency = std::max(best_urgency, urgency);
    }
    return node.children == 0 ? nullptr : &tree_.children(node)[best];
  }

  /// Gives a node up to `wanted` children, by their priors and else in a scrambled order.
  /// Some games have thousands of moves, so a node lists them again rather than keep them all.
  bool grow(MctsNode& node, const State& state, std::uint32_t wanted) {
    if (!tree_.has_room_for(std::min<std::size_t>(wanted, game_.max_moves()))) {
      return false;
    }
    const auto moves = moves_.legal(state);
    const auto ranks = ranks_.take(moves.size());
    const bool decision = game_.to_move(state) != kChance;
    const auto scramble = static_cast<std::uint32_t>(game_.hash(state));
    const bool evaluates = decision && settings_.puct > 0;
    std::ranges::transform(moves, ranks.begin(), [&](Move move) {
      if (evaluates) {
        return ranked(move, score_after(state, move)) ^ scramble;
      }
      return ranked(move, decision ? prior_of<G>(evaluator_, state, move) : 0) ^ scramble;
    });
    const auto own = &node == &tree_.root() ? share_of(ranks) : ranks.subspan(0);
    node.legal_moves = static_cast<std::uint32_t>(own.size());
    const std::uint32_t count = std::min(wanted, node.legal_moves);
    std::ranges::partial_sort(own, own.begin() + count, std::greater());
    const auto fresh_ranks = own.subspan(node.children);
    const std::span<MctsNode> fresh = tree_.grow(node, count);
    for (std::size_t index = 0; index < fresh.size(); ++index) {
      fresh[index].move = encode(unranked<Move>(fresh_ranks[index] ^ scramble));
    }
    if (evaluates) {
      give_priors(fresh, fresh_ranks, own);
    }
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
      results[seat] = logistic(tempered(log_odds(strengths, seat, seats)));
    }
    return results;
  }

 private:
  static constexpr std::uint32_t kFirstChildren = 8;

  [[nodiscard]] double urgency_of(const MctsNode& child, double boldness) const {
    if (settings_.puct > 0) {
      return child.mean() + boldness * kVisitTables.prior(child.surprise) / (child.visits + 1);
    }
    const double doubt = kVisitTables.inverse_root(child.visits);
    return (child.total * doubt + boldness) * doubt;
  }

  /// For the mover, in the scale of a minimax search without chance.
  Score score_after(const State& state, Move move) {
    const ScoreScale scale(game_.to_move(state), game_.seats(), false);
    const State next = after(game_, state, move);
    if (game_.to_move(next) == kNobody) {
      return scale.result(game_.outcome(next), 0);
    }
    evaluator_.reset(next);
    return scale.guess(evaluator_.value(next));
  }

  /// `all` has the best rank first.
  void give_priors(std::span<MctsNode> children, std::span<const RankedMove> ranks,
                   std::span<const RankedMove> all) const {
    const auto odds = [](RankedMove rank) { return ScoreScale::to_log_odds(rank_in(rank)); };
    const auto heat = [&](RankedMove rank) {
      return (odds(rank) - odds(all.front())) / settings_.puct;
    };
    double sum = 0;
    for (const RankedMove rank : all) {
      sum += std::exp(heat(rank));
    }
    for (std::size_t index = 0; index < children.size(); ++index) {
      children[index].total = logistic(tempered(odds(ranks[index])));
      children[index].surprise = VisitTables::surprise_of(heat(ranks[index]) - std::log(sum));
    }
  }

  [[nodiscard]] std::span<RankedMove> share_of(std::span<RankedMove> ranks) const {
    if (share_.stride == 1) {
      return ranks;
    }
    std::ranges::sort(ranks, std::greater());
    std::size_t kept = 0;
    for (std::size_t index = share_.first; index < ranks.size(); index += share_.stride) {
      ranks[kept++] = ranks[index];
    }
    return ranks.first(kept);
  }

  /// Long odds grow only slowly. Else all results would round to 1 for a side that is far ahead,
  /// and it would stop making progress.
  static double tempered(double odds) {
    constexpr double kLongOdds = 6;
    const double excess = std::abs(odds) - kLongOdds;
    return excess <= 0 ? odds : std::copysign(kLongOdds + std::log1p(excess), odds);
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
