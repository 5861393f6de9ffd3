#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/mcts/information_sets.hpp"
#include "ludolab/search/mcts/mcts_solver.hpp"
#include "ludolab/search/mcts/simulator.hpp"
#include "ludolab/search/mcts/tree_policy.hpp"

namespace ludolab {

/// UCT (Kocsis and Szepesvári, 2006) for any number of seats: each selects by its own results, and
/// chance by its weights.
///
/// In a game with secrets, each simulation plays in a new determinization of the root, and selects
/// moves at the nodes of information sets.
template <Game G, Evaluator<G> E>
class Uct final : public Simulator {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;

  Uct(const G& game, E& evaluator, MctsTree& tree, const UctSettings& settings)
      : game_(game),
        tree_(tree),
        settings_(settings),
        policy_(game, evaluator, tree, settings),
        play_(game),
        sets_(tree),
        leaves_(settings.batch),
        paths_(settings.batch) {}

  void begin(const Turn<AnyGame>& turn, RootShare share) override {
    root_ = turn.state.as<State>();
    policy_.set_share(share);
    if constexpr (HasSecrets<G>) {
      if (determinizes()) {
        root_ = game_.view(root_, game_.to_move(root_));
        sets_.reset(game_.hash(root_));
        return;
      }
    }
    history_.reset(game_, turn.start.as<State>(), turn.history);
  }

  /// The simulations of a batch spread out by virtual loss: a visit is counted on the way down, and
  /// its result only after the playout.
  SimulationStats simulate(std::uint64_t most, Random& random, Budget& budget) override {
    const auto size =
        std::min<std::uint64_t>(std::min<std::uint64_t>(most, determinizes() ? 1 : settings_.batch),
                                1 + tree_.root().visits / kVisitsPerPendingLeaf);
    SimulationStats work;
    std::size_t pending = 0;
    for (; work.simulations < size && !tree_.root().proven; ++work.simulations) {
      leaves_[pending] = determinizes() ? sample_of(game_, root_, random) : root_;
      const MctsNode* const leaf = descend(leaves_[pending], paths_[pending], random, budget);
      budget.spend(paths_[pending].size() + (work.simulations > 0 ? 1 : 0));
      if (leaf != nullptr && leaf->proven) {
        work.depth = std::max(
            work.depth, tree_.backpropagate(paths_[pending], leaf->proof().shares(game_.seats())));
        if (settings_.solver) {
          prove_path(tree_, paths_[pending], game_.seats());
        }
      } else {
        ++pending;
      }
    }
    budget.spend(play_.play_out({leaves_.data(), pending}, random, settings_.rollout_plies));
    for (std::size_t index = 0; index < pending; ++index) {
      work.depth = std::max(work.depth,
                            tree_.backpropagate(paths_[index], policy_.results_at(leaves_[index])));
    }
    return work;
  }

 private:
  /// A batch is small compared with the root's visits, so that its virtual losses distort the
  /// statistics little.
  static constexpr std::uint32_t kVisitsPerPendingLeaf = 32;

  struct NoSets {
    explicit NoSets(MctsTree& /*tree*/) {}
  };

  [[nodiscard]] bool determinizes() const { return has_secrets(game_); }

  /// Selection and expansion: plays down to a new or proven node, and counts the visits. Returns
  /// that node, or null if the descent ended outside any information set.
  const MctsNode* descend(State& state, MctsPath& path, Random& random, Budget& budget) {
    path.clear();
    MctsNode* node = &tree_.root();
    Seat mover = game_.to_move(state);
    while (!node->proven && (node->visits > 0 || path.empty())) {
      MctsNode* child = nullptr;
      if (determinizes()) {
        // The node of the last move only keeps that move's statistics.
        node->visits += path.empty() ? 0 : 1;
        node = enter_information_set(state, path, random, budget);
        if (node == nullptr) {
          return nullptr;
        }
        mover = game_.to_move(state);
        child = policy_.select_child(*node, representative(), mover);
      } else {
        child = mover == kChance ? draw_child(*node, state, random)
                                 : policy_.select_child(*node, state, mover);
      }
      if (child == nullptr) {
        break;
      }
      path.push_back({determinizes() ? tree_.index_of(*node) : MctsStep::kPreviousChild,
                      static_cast<std::uint32_t>(child - tree_.children(*node).data()), mover});
      ++std::exchange(node, child)->visits;
      node->total = node->visits == 0 ? 0 : node->total;
      game_.play(state, decode<Move>(node->move));
      if (!determinizes()) {
        mover = game_.to_move(state);
        mark_if_over(*node, state, mover);
      }
    }
    ++node->visits;
    history_.pop(determinizes() ? 0 : path.size());
    return node;
  }

  /// Marks a terminal node as proven. Only one path leads to a node, so a result by repetition is
  /// permanent too.
  void mark_if_over(MctsNode& node, const State& state, Seat mover) {
    history_.push(game_, decode<Move>(node.move), state);
    if (const auto third = history_.third_occurrence(game_, state); third || mover == kNobody) {
      node.proven = true;
      node.winners = third ? third->outcome.winners : game_.outcome(state).winners;
    }
  }

  MctsNode* draw_child(MctsNode& node, const State& state, Random& random) {
    if (node.children == 0 && !policy_.expand(node, state, UINT32_MAX)) {
      return nullptr;
    }
    return tree_.find_child(node, encode(play_.draw(state, random)));
  }

  /// Plays any chance outcomes, which get no nodes in information-set MCTS, and returns the next
  /// mover's information set. Returns null if the game is over, the tree is full, or a cycle has
  /// made the path too long.
  MctsNode* enter_information_set([[maybe_unused]] State& state,
                                  [[maybe_unused]] const MctsPath& path,
                                  [[maybe_unused]] Random& random,
                                  [[maybe_unused]] Budget& budget) {
    if constexpr (HasSecrets<G>) {
      while (path.size() < kMaxDepth && game_.to_move(state) == kChance) {
        game_.play(state, play_.draw(state, random));
        budget.spend(1);
      }
      if (path.size() < kMaxDepth && game_.to_move(state) != kNobody) {
        view_ = path.empty() ? root_ : game_.view(state, game_.to_move(state));
        view_key_ = game_.hash(view_);
        return sets_.find(view_key_);
      }
    }
    return nullptr;
  }

  /// A fixed determinization of the set that was entered last. A node ranks its moves again
  /// whenever it expands, and must get the same order each time.
  State representative() const {
    Random fixed(view_key_);
    return sample_of(game_, view_, fixed);
  }

  const G& game_;
  MctsTree& tree_;
  UctSettings settings_;
  TreePolicy<G, E> policy_;
  RandomPlay<G> play_;
  History<G> history_;
  std::conditional_t<HasSecrets<G>, InformationSets, NoSets> sets_;
  State root_;  ///< with secrets, the mover's view of it
  State view_;
  std::uint64_t view_key_ = 0;
  std::vector<State> leaves_;
  std::vector<MctsPath> paths_;
};

}  // namespace ludolab
