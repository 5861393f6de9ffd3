#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/mcts_solver.hpp"
#include "ludolab/search/mcts_tree.hpp"
#include "ludolab/search/move_picker.hpp"
#include "ludolab/search/score.hpp"
#include "ludolab/search/search.hpp"
#include "ludolab/search/visit_tables.hpp"

namespace ludolab {

inline constexpr int kLargestBatch = 64;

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

/// Grows a tree by simulations (Kocsis and Szepesvári, 2006), for any number of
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
        play_(game),
        leaves_(settings.batch),
        paths_(settings.batch) {}

  void begin(const Turn<G>& turn, RootShare share) {
    history_.reset(game_, turn.start, turn.history);
    share_ = share;
  }

  struct Work {
    std::uint32_t simulations = 0;
    int depth = 0;  ///< the most decisions that one made in the tree
  };

  /// Runs from one simulation up to `most`. Those of a batch spread out, since each counts as a
  /// loss until its playout is done.
  Work simulate(const State& root, std::uint64_t most, Random& random, Budget& budget) {
    const auto size = std::min<std::uint64_t>(
        {most, settings_.batch, 1 + tree_.root().visits / kVisitsForEachPending});
    Work work;
    std::size_t pending = 0;
    for (; work.simulations < size && !tree_.root().proven; ++work.simulations) {
      const MctsNode& leaf = descend(leaves_[pending] = root, paths_[pending], random);
      budget.spend(paths_[pending].size() + (work.simulations > 0 ? 1 : 0));
      if (leaf.proven) {
        work.depth =
            std::max(work.depth, back_up(paths_[pending], leaf.proof().shares(game_.seats())));
        prove_upwards(paths_[pending]);
      } else {
        ++pending;
      }
    }
    budget.spend(
        play_.play_out(std::span(leaves_).first(pending), random, settings_.rollout_plies));
    for (std::size_t index = 0; index < pending; ++index) {
      work.depth = std::max(work.depth, back_up(paths_[index], results_at(leaves_[index])));
    }
    return work;
  }

 private:
  static constexpr std::uint32_t kFirstChildren = 8;
  /// A batch stays small beside what the tree knows, so that it distorts little.
  static constexpr std::uint32_t kVisitsForEachPending = 32;

  /// Nodes move as the tree grows, so a path has their places among their siblings.
  struct Step {
    std::uint32_t child;
    Seat mover;
  };
  using Path = std::vector<Step>;

  /// Plays down to a new or proven node, and counts the visits.
  const MctsNode& descend(State& state, Path& path, Random& random) {
    path.clear();
    MctsNode* node = &tree_.root();
    Seat mover = game_.to_move(state);
    while (!node->proven && (node->visits > 0 || path.empty())) {
      MctsNode* child =
          mover == kChance ? draw_child(*node, state, random) : select_child(*node, state, mover);
      if (child == nullptr) {
        break;
      }
      path.push_back({static_cast<std::uint32_t>(child - tree_.children(*node).data()), mover});
      ++std::exchange(node, child)->visits;
      node->total = node->visits == 0 ? 0 : node->total;
      game_.play(state, decode<Move>(node->move));
      history_.push(game_, decode<Move>(node->move), state);
      mover = game_.to_move(state);
      // A node has one path to it, so even a repetition's verdict holds for good.
      if (const auto third = history_.third_occurrence(game_, state); third || mover == kNobody) {
        node->proven = true;
        node->winners = third ? third->outcome.winners : game_.outcome(state).winners;
      }
    }
    ++node->visits;
    history_.pop(path.size());
    return *node;
  }

  MctsNode* draw_child(MctsNode& node, const State& state, Random& random) {
    if (node.children == 0 && !grow(node, state, UINT32_MAX)) {
      return nullptr;
    }
    return &*std::ranges::find(tree_.children(node), encode(play_.draw(state, random)),
                               &MctsNode::move);
  }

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

  [[nodiscard]] double urgency_of(const MctsNode& child, double boldness) const {
    if (settings_.puct > 0) {
      return child.mean() + boldness * kVisitTables.prior(child.surprise) / (child.visits + 1);
    }
    const double doubt = kVisitTables.inverse_root(child.visits);
    return (child.total * doubt + boldness) * doubt;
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

  /// Long odds grow only slowly. Else all results would round to 1 for a side that is far ahead,
  /// and it would stop making progress.
  static double tempered(double odds) {
    constexpr double kLongOdds = 6;
    const double excess = std::abs(odds) - kLongOdds;
    return excess <= 0 ? odds : std::copysign(kLongOdds + std::log1p(excess), odds);
  }

  /// Returns the decisions on the path.
  int back_up(const Path& path, const SeatValues& results) {
    int decisions = 0;
    MctsNode* node = &tree_.root();
    for (const auto [child, mover] : path) {
      node = &tree_.children(*node)[child];
      if (mover != kChance) {
        node->total += results[mover];
        ++decisions;
      }
    }
    return decisions;
  }

  void prove_upwards(const Path& path) {
    parents_.assign(1, &tree_.root());
    for (const Step step : path) {
      parents_.push_back(&tree_.children(*parents_.back())[step.child]);
    }
    for (std::size_t ply = settings_.solver ? path.size() : 0; ply-- > 0;) {
      if (!try_to_prove(*parents_[ply], tree_.children(*parents_[ply]), path[ply].mover,
                        game_.seats())) {
        break;
      }
    }
  }

  const G& game_;
  E& evaluator_;
  MctsTree& tree_;
  UctSettings settings_;
  MoveStack<G> moves_;
  Stack<RankedMove> ranks_;
  RandomPlay<G> play_;
  History<G> history_;
  RootShare share_;
  std::vector<State> leaves_;
  std::vector<Path> paths_;
  std::vector<MctsNode*> parents_;
};

}  // namespace ludolab
