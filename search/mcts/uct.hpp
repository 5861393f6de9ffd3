#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/mcts/mcts_solver.hpp"
#include "ludolab/search/mcts/tree_policy.hpp"

namespace ludolab {

inline constexpr int kLargestBatch = 64;

/// Grows a tree by simulations (Kocsis and Szepesvári, 2006), for any number of
/// seats: each picks by its own results, and chance by its weights.
template <Game G, Evaluator<G> E>
class Uct {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;

  Uct(const G& game, E& evaluator, MctsTree& tree, const UctSettings& settings)
      : game_(game),
        tree_(tree),
        settings_(settings),
        policy_(game, evaluator, tree, settings),
        play_(game),
        leaves_(settings.batch),
        paths_(settings.batch) {}

  void begin(const Turn<G>& turn, RootShare share) {
    history_.reset(game_, turn.start, turn.history);
    policy_.set_share(share);
  }

  /// Runs from one simulation up to `most`. Those of a batch spread out, since each counts as a
  /// loss until its playout is done.
  Simulated simulate(const State& root, std::uint64_t most, Random& random, Budget& budget) {
    const auto size = std::min<std::uint64_t>(
        {most, settings_.batch, 1 + tree_.root().visits / kVisitsForEachPending});
    Simulated work;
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
      work.depth = std::max(work.depth, back_up(paths_[index], policy_.results_at(leaves_[index])));
    }
    return work;
  }

 private:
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
      MctsNode* child = mover == kChance ? draw_child(*node, state, random)
                                         : policy_.select_child(*node, state, mover);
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
    if (node.children == 0 && !policy_.grow(node, state, UINT32_MAX)) {
      return nullptr;
    }
    return &*std::ranges::find(tree_.children(node), encode(play_.draw(state, random)),
                               &MctsNode::move);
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
  MctsTree& tree_;
  UctSettings settings_;
  TreePolicy<G, E> policy_;
  RandomPlay<G> play_;
  History<G> history_;
  std::vector<State> leaves_;
  std::vector<Path> paths_;
  std::vector<MctsNode*> parents_;
};

}  // namespace ludolab
