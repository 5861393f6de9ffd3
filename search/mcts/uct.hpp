#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/mcts/mcts_solver.hpp"
#include "ludolab/search/mcts/simulator.hpp"
#include "ludolab/search/mcts/tree_policy.hpp"
#include "ludolab/search/mcts/visit_counter.hpp"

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
        allocator_(tree),
        policy_(game, evaluator, tree, allocator_, settings),
        play_(game),
        leaves_(settings.batch),
        paths_(settings.batch) {}

  void begin(const Turn<AnyGame>& turn, int thread, int threads) override {
    root_ = turn.state.as<State>();
    threads_ = threads;
    policy_.set_thread(thread);
    allocator_.reset(threads);
    counter_.reset(thread, threads);
    if constexpr (HasSecrets<G>) {
      if (determinizes()) {
        root_ = game_.view(root_, game_.to_move(root_));
        root_key_ = game_.hash(root_);
        return;
      }
    }
    history_.reset(game_, turn.start.as<State>(), turn.history);
  }

  /// The simulations of a batch spread out by virtual loss, as those of different threads do.
  SimulationStats simulate(std::uint64_t most, Random& random, Budget& budget) override {
    const auto size =
        std::min<std::uint64_t>(std::min<std::uint64_t>(most, determinizes() ? 1 : settings_.batch),
                                1 + tree_.root().visits.load() / kVisitsPerPendingLeaf / threads_);
    SimulationStats work;
    std::size_t pending = 0;
    for (; work.simulations < size && !tree_.root().proven(); ++work.simulations) {
      leaves_[pending] = determinizes() ? sample_of(game_, root_, random) : root_;
      const MctsNode* const leaf = descend(leaves_[pending], paths_[pending], random, budget);
      budget.spend(paths_[pending].size() + (work.simulations > 0 ? 1 : 0));
      if (const Proof proof = leaf == nullptr ? Proof() : leaf->proof.load(); proof.holds) {
        work.depth = std::max(
            work.depth,
            counter_.backpropagate(paths_[pending], proof.outcome().shares(game_.seats())));
        if (settings_.solver) {
          prove_path(tree_, paths_[pending], game_.seats());
        }
      } else {
        ++pending;
      }
    }
    budget.spend(play_.play_out({leaves_.data(), pending}, random, settings_.rollout_plies));
    for (std::size_t index = 0; index < pending; ++index) {
      work.depth = std::max(
          work.depth, counter_.backpropagate(paths_[index], policy_.results_at(leaves_[index])));
    }
    return work;
  }

  void flush() override { counter_.flush(); }

 private:
  /// A batch is small compared with the root's visits, so that its virtual losses distort the
  /// statistics little.
  static constexpr std::uint32_t kVisitsPerPendingLeaf = 32;

  [[nodiscard]] bool determinizes() const { return has_secrets(game_); }

  /// Selection and expansion: plays down to a new or proven node, and counts the visits. Returns
  /// that node, or null if the descent ended outside any information set.
  const MctsNode* descend(State& state, MctsPath& path, Random& random, Budget& budget) {
    path.clear();
    MctsNode* node = &tree_.root();
    std::uint32_t visits = counter_.visit(*node);
    Seat mover = game_.to_move(state);
    while (!node->proven() && (visits > 0 || path.empty())) {
      if (determinizes()) {
        // The node of the last move only keeps that move's statistics.
        node = enter_information_set(state, path, random, budget);
        if (node == nullptr) {
          return nullptr;
        }
        visits = path.empty() ? visits : counter_.visit(*node);
        mover = game_.to_move(state);
      }
      MctsNode* const child = mover == kChance ? draw_child(*node, state, random)
                                               : select_child(*node, visits, state, mover);
      if (child == nullptr) {
        break;
      }
      visits = counter_.visit_move(*node, *child, mover, path);
      node = child;
      game_.play(state, decode<Move>(node->move));
      if (!determinizes()) {
        mover = game_.to_move(state);
        mark_if_over(*node, state, mover);
      }
    }
    history_.pop(determinizes() ? 0 : path.size());
    return node;
  }

  MctsNode* select_child(MctsNode& node, std::uint32_t visits, const State& state, Seat mover) {
    if (MctsNode* const reserved = counter_.reserved_child(node)) {
      return reserved;
    }
    return determinizes() ? policy_.select_child(node, visits, representative(), mover)
                          : policy_.select_child(node, visits, state, mover);
  }

  /// Marks a terminal node as proven. Only one path leads to a node, so a result by repetition is
  /// permanent too.
  void mark_if_over(MctsNode& node, const State& state, Seat mover) {
    history_.push(game_, decode<Move>(node.move), state);
    if (const auto third = history_.third_occurrence(game_, state); third || mover == kNobody) {
      node.proof.store({true, third ? third->outcome.winners : game_.outcome(state).winners});
    }
  }

  MctsNode* draw_child(MctsNode& node, const State& state, Random& random) {
    if (tree_.first_child(node) == nullptr) {
      policy_.expand(node.first_block, state, 0, UINT32_MAX);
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
        return view_key_ == root_key_ ? &tree_.root()
                                      : find_or_add_set(tree_, allocator_, view_key_);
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
  std::uint32_t threads_ = 1;
  NodeAllocator allocator_;
  TreePolicy<G, E> policy_;
  RandomPlay<G> play_;
  History<G> history_;
  State root_;  ///< with secrets, the mover's view of it
  std::uint64_t root_key_ = 0;
  State view_;
  std::uint64_t view_key_ = 0;
  std::vector<State> leaves_;
  std::vector<MctsPath> paths_;
  VisitCounter counter_;
};

}  // namespace ludolab
