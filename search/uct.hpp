#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/mcts_solver.hpp"
#include "ludolab/search/mcts_tree.hpp"
#include "ludolab/search/move_picker.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

struct UctSettings {
  double exploration = 0;
  double widening = 0;  ///< a node tries 1 + widening * sqrt(visits) moves; with 0, all of them
  int rollout_plies = 0;
  bool solver = false;
};

/// Grows a tree by one simulation at a time (Kocsis and Szepesvári, 2006), for any number of
/// seats: each picks by its own results, and chance by its weights.
template <Game G, Evaluator<G> E>
class Uct {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;

  Uct(const G& game, E& evaluator, MctsTree& tree, const UctSettings& settings)
      : game_(game),
        evaluator_(evaluator),
        tree_(tree),
        settings_(settings),
        moves_(game),
        ranks_(game.max_moves()),
        play_(game) {}

  void begin(const Turn<G>& turn) { history_.reset(game_, turn.start, turn.history); }

  /// Returns how many decisions deep it went in the tree.
  int simulate(State state, Random& random, Budget& budget) {
    path_.clear();
    MctsNode* node = &tree_.root();
    Seat mover = game_.to_move(state);
    while (!node->proven && (node->visits > 0 || path_.empty())) {
      MctsNode* child =
          mover == kChance ? draw_child(*node, state, random) : select_child(*node, state, mover);
      if (child == nullptr) {
        break;
      }
      path_.push_back({node, child, mover});
      node = child;
      game_.play(state, decode<Move>(node->move));
      history_.push(game_, decode<Move>(node->move), state);
      mover = game_.to_move(state);
      // A node has one path to it, so even a repetition's verdict holds for good.
      if (const auto third = history_.third_occurrence(game_, state); third || mover == kNobody) {
        node->proven = true;
        node->winners = third ? third->outcome.winners : game_.outcome(state).winners;
      }
    }
    history_.pop(path_.size());
    budget.spend(path_.size());
    return back_up(node->proven ? node->proof().shares(game_.seats())
                                : play_out(state, random, budget));
  }

 private:
  static constexpr std::uint32_t kFirstChildren = 8;

  struct Step {
    MctsNode* parent;
    MctsNode* child;
    Seat mover;
  };

  MctsNode* draw_child(MctsNode& node, const State& state, Random& random) {
    if (node.children == 0 && !grow(node, state, UINT32_MAX)) {
      return nullptr;
    }
    return &*std::ranges::find(tree_.children(node), encode(play_.draw(state, random)),
                               &MctsNode::move);
  }

  /// Null only if the memory is full before the node has any child.
  MctsNode* select_child(MctsNode& node, const State& state, Seat mover) {
    const double boldness = settings_.exploration * std::sqrt(std::log(std::max(node.visits, 1U)));
    double room =
        settings_.widening > 0 ? 1 + settings_.widening * std::sqrt(node.visits) : HUGE_VAL;
    MctsNode* best = nullptr;
    double best_urgency = -HUGE_VAL;
    for (std::uint32_t index = 0; room >= 1; ++index) {
      if (index == node.children &&
          (node.has_all_children() || !grow(node, state, std::max(2 * index, kFirstChildren)))) {
        break;
      }
      MctsNode& child = tree_.children(node)[index];
      if (child.visits == 0) {
        return &child;
      }
      const bool lost =
          settings_.solver && child.proven && child.proof().share(mover, game_.seats()) == 0;
      const double urgency = lost ? -1 : child.mean() + boldness / std::sqrt(child.visits);
      room -= lost ? 0 : 1;
      if (urgency > best_urgency) {
        best_urgency = urgency;
        best = &child;
      }
    }
    return best;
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
    std::ranges::transform(moves, ranks.begin(), [&](Move move) {
      return ranked(move, decision ? prior_of<G>(evaluator_, state, move) : 0) ^ scramble;
    });
    node.legal_moves = static_cast<std::uint32_t>(moves.size());
    const std::uint32_t count = std::min(wanted, node.legal_moves);
    std::ranges::partial_sort(ranks, ranks.begin() + count, std::greater());
    auto rank = ranks.begin() + node.children;
    for (MctsNode& child : tree_.grow(node, count)) {
      child.move = encode(unranked<Move>(*rank++ ^ scramble));
    }
    return true;
  }

  SeatValues play_out(State& state, Random& random, Budget& budget) {
    budget.spend(play_.play_out(state, random, settings_.rollout_plies));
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

  /// Long odds grow only slowly. Else all results would round to 1 for a side that is far ahead,
  /// and it would stop making progress.
  static double tempered(double odds) {
    constexpr double kLongOdds = 6;
    const double excess = std::abs(odds) - kLongOdds;
    return excess <= 0 ? odds : std::copysign(kLongOdds + std::log1p(excess), odds);
  }

  int back_up(const SeatValues& results) {
    int decisions = 0;
    bool proving = settings_.solver;
    for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
      const auto [parent, child, mover] = *step;
      ++child->visits;
      if (mover != kChance) {
        child->total += results[mover];
        ++decisions;
      }
      proving = proving && child->proven &&
                try_to_prove(*parent, tree_.children(*parent), mover, game_.seats());
    }
    ++tree_.root().visits;
    return decisions;
  }

  const G& game_;
  E& evaluator_;
  MctsTree& tree_;
  UctSettings settings_;
  MoveStack<G> moves_;
  Stack<RankedMove> ranks_;
  RandomPlay<G> play_;
  History<G> history_;
  std::vector<Step> path_;
};

}  // namespace ludolab
