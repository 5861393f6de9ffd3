#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "ludolab/search/mcts/tree_policy.hpp"

namespace ludolab {

/// MCTS in a game with secrets (Cowling, Powley and Whitehouse, 2012). Each simulation plays in a
/// fresh sample, and a node stands for all the states that its mover cannot tell apart. So every
/// seat acts on its own secrets, and on no other's.
template <Game G, Evaluator<G> E>
class InformationSets {
 public:
  using State = StateOf<G>;

  InformationSets(const G& game, E& evaluator, MctsTree& tree, const UctSettings& settings)
      : game_(game),
        tree_(tree),
        policy_(game, evaluator, tree, settings),
        play_(game),
        rollout_plies_(settings.rollout_plies) {}

  void begin(const State& state) {
    root_view_ = view_of(game_, state, game_.to_move(state));
    tree_.clear();
    sets_.clear();
    sets_.emplace(game_.hash(root_view_), &tree_.root());
  }

  Simulated simulate(Random& random, Budget& budget) {
    State state = sample_of(game_, root_view_, random);
    budget.spend(descend(state, random));
    budget.spend(play_.play_out(state, random, rollout_plies_));
    const SeatValues results = policy_.results_at(state);
    for (const auto [set, child, mover] : path_) {
      tree_.children(*set)[child].total += results[mover];
    }
    return {1, static_cast<int>(path_.size())};
  }

 private:
  /// Children move as they grow, so a step has the place of its child.
  struct Step {
    MctsNode* set;
    std::uint32_t child;
    Seat mover;
  };

  /// Plays down to a move that was never tried, and returns the plies.
  int descend(State& state, Random& random) {
    path_.clear();
    int plies = 0;
    // A position may come again, so the depth needs a bound.
    for (bool is_known = true; is_known && path_.size() < kMaxDepth; ++plies) {
      const Seat mover = game_.to_move(state);
      if (mover == kChance) {
        game_.play(state, play_.draw(state, random));
        continue;
      }
      MctsNode* const child = mover == kNobody ? nullptr : step_from(state, mover);
      if (child == nullptr) {
        break;
      }
      is_known = child->visits++ > 0;
      child->total = is_known ? child->total : 0;
      game_.play(state, decode<MoveOf<G>>(child->move));
    }
    return plies;
  }

  /// Null if the memory is full.
  MctsNode* step_from(const State& state, Seat mover) {
    const State view = path_.empty() ? root_view_ : view_of(game_, state, mover);
    const std::uint64_t key = game_.hash(view);
    auto known = sets_.find(key);
    if (known == sets_.end()) {
      if (!tree_.has_room_for(1)) {
        return nullptr;
      }
      known = sets_.emplace(key, &tree_.add_root()).first;
    }
    MctsNode& set = *known->second;
    // A node ranks its moves anew whenever it grows, so it must always do so in the same sample.
    Random fixed(key);
    MctsNode* const child = policy_.select_child(set, sample_of(game_, view, fixed), mover);
    if (child != nullptr) {
      ++set.visits;
      path_.push_back(
          {&set, static_cast<std::uint32_t>(child - tree_.children(set).data()), mover});
    }
    return child;
  }

  const G& game_;
  MctsTree& tree_;
  TreePolicy<G, E> policy_;
  RandomPlay<G> play_;
  int rollout_plies_;
  State root_view_;
  /// By the hash of the mover's view. It is smaller than the tree's spare half, which lies unused.
  std::unordered_map<std::uint64_t, MctsNode*> sets_;
  std::vector<Step> path_;
};

}  // namespace ludolab
