#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "ludolab/search/mcts/information_sets.hpp"
#include "ludolab/search/mcts/uct.hpp"
#include "ludolab/search/threads.hpp"

namespace ludolab {

/// Orders a node's children. Proofs count before visits, and visits before results.
inline auto merit_of(const MctsNode& child, bool parent_is_proven, Seat mover, int seats) {
  std::pair<double, int> proof = {0.5, 0};
  if (child.proven && mover != kChance) {
    const auto appeal = appeal_of_proof(child, mover, seats);
    proof = parent_is_proven || appeal.first == 0 || appeal.first == 1 ? appeal : proof;
  }
  return std::tuple(proof, child.visits, child.mean());
}

/// One thread's tree: it is grown within a turn's limits, and kept between moves.
template <Game G, Evaluator<G> E>
class alignas(128) MctsGrower {
 public:
  using Move = MoveOf<G>;

  MctsGrower(const G& game, const E& evaluator, std::size_t bytes, const UctSettings& settings)
      : game_(game),
        evaluator_(clone_of(evaluator)),
        tree_(bytes),
        uct_(game, *evaluator_, tree_, settings) {
    if constexpr (HasSecrets<G>) {
      if (has_secrets(game)) {
        sets_ = std::make_unique<InformationSets<G, E>>(game, *evaluator_, tree_, settings);
      }
    }
  }

  void forget() { last_root_.reset(); }

  /// Calls `progress` whenever the simulations have doubled.
  template <class Progress>
  void grow(const Turn<G>& turn, RootShare share, std::uint64_t playouts, Progress progress) {
    Budget budget = turn.budget();
    // A kept root would have other moves than the share.
    if (share.stride > 1) {
      forget();
    }
    plant(turn, share);
    depth_ = 0;
    // The first simulation always runs, so that there is a move to give.
    for (std::uint64_t done = 0, told = kFirstProgress;
         done < playouts && can_go_on() && (budget.visit() || done == 0);) {
      const auto [simulations, depth] = simulate(turn, playouts - done, budget);
      done += simulations;
      depth_ = std::max(depth_, depth);
      if (done > told) {
        told *= 2;
        nodes_ = budget.nodes();
        progress();
      }
    }
    nodes_ = budget.nodes();
    if (share.stride > 1) {
      forget();
    }
  }

  [[nodiscard]] const MctsNode& root() { return tree_.root(); }
  [[nodiscard]] std::span<const MctsNode> first_moves() { return tree_.children(root()); }
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  /// Null if no child has been visited.
  const MctsNode* favourite(const MctsNode& node, Seat mover) {
    const auto children = tree_.children(node);
    const auto best = std::ranges::max_element(children, {}, [&](const MctsNode& child) {
      return std::pair(child.visits > 0, merit_of(child, node.proven, mover, game_.seats()));
    });
    return best != children.end() && best->visits > 0 ? &*best : nullptr;
  }

  /// The best moves from one of `first_moves` on, which is played in `state`.
  std::vector<Move> line_from(const MctsNode& first, StateOf<G> state) {
    std::vector<Move> line;
    for (const MctsNode* node = &first; node != nullptr;) {
      line.push_back(decode<Move>(node->move));
      game_.play(state, line.back());
      node = favourite(*node, game_.to_move(state));
    }
    return line;
  }

 private:
  static constexpr std::uint64_t kFirstProgress = 1024;
  static constexpr std::uint32_t kMostVisits = INT32_MAX;

  struct Root {
    StateOf<G> state;
    std::size_t plies;
  };

  bool can_go_on() { return !root().proven && root().visits < kMostVisits; }

  Simulated simulate(const Turn<G>& turn, std::uint64_t most, Budget& budget) {
    if constexpr (HasSecrets<G>) {
      if (sets_) {
        return sets_->simulate(turn.random, budget);
      }
    }
    return uct_.simulate(turn.state, most, turn.random, budget);
  }

  void plant(const Turn<G>& turn, RootShare share) {
    if (sets_) {
      sets_->begin(turn.state);
      return;
    }
    if (const MctsNode* node = find_in_tree(turn)) {
      tree_.keep(*node);
    } else {
      tree_.clear();
    }
    last_root_ = Root{turn.state, turn.history.size()};
    uct_.begin(turn, share);
  }

  /// The node that the moves since the last turn lead to.
  const MctsNode* find_in_tree(const Turn<G>& turn) {
    if (!last_root_ || last_root_->plies > turn.history.size()) {
      return nullptr;
    }
    StateOf<G> state = last_root_->state;
    const MctsNode* node = &root();
    for (const Move move : turn.history.subspan(last_root_->plies)) {
      const auto children = tree_.children(*node);
      const auto child = std::ranges::find(children, encode(move), &MctsNode::move);
      if (child == children.end()) {
        return nullptr;
      }
      node = &*child;
      game_.play(state, move);
    }
    return node->children > 0 && game_.hash(state) == game_.hash(turn.state) ? node : nullptr;
  }

  const G& game_;
  std::unique_ptr<E> evaluator_;
  MctsTree tree_;
  Uct<G, E> uct_;
  std::unique_ptr<InformationSets<G, E>> sets_;  ///< in its place, if the game has secrets
  std::optional<Root> last_root_;
  int depth_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace ludolab
