#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <tuple>
#include <vector>

#include "ludolab/search/search.hpp"
#include "ludolab/search/uct.hpp"

namespace ludolab {

/// Monte Carlo tree search: runs simulations, keeps the tree between moves, and reads it.
template <Game G, Evaluator<G> E>
class Mcts {
 public:
  using Move = MoveOf<G>;

  static SearchInfo info() {
    return {.name = "mcts",
            .summary = "Monte Carlo tree search (UCT)",
            .options = {
                playouts_option(), nodes_option(), time_option(),
                Option::real("c", {0, 100}, 0.7, "weight of exploration, for results from 0 to 1"),
                Option::integer("rollout", {0, kMaxPlayoutPlies}, {},
                                "random plies before the evaluation ends a playout")
                    .or_word("full")
                    .with_default("full"),
                Option::real("widen", {0, 100}, 0,
                             "try only 1 + widen * sqrt(visits) moves; 0 tries all"),
                Option::flag("solver", true, "prove wins and losses"),
                Option::flag("reuse", true, "keep the tree between moves"),
                Option::integer("hash", {1, 65536}, 64, "megabytes of tree")}};
  }

  Mcts(const G& game, E& evaluator, const Options& options)
      : game_(game),
        reuse_(options.flag("reuse")),
        moves_(game),
        tree_(options.integer("hash")),
        uct_(game, evaluator, tree_, settings_from(options)) {}

  void reset() { last_root_.reset(); }

  Choice<Move> choose(const Turn<G>& turn) {
    Budget budget = turn.budget();
    plant(turn);
    uct_.begin(turn);
    const bool forced = turn.lines == 0 && moves_.legal(turn.state).size() == 1;
    const std::uint64_t playouts = forced ? 1 : turn.limits.playouts.value_or(UINT64_MAX);
    int depth = 0;
    for (std::uint64_t done = 0; done < playouts && can_go_on(); ++done) {
      // The first simulation always runs, so that there is a move to give.
      if (!budget.visit() && done > 0) {
        break;
      }
      depth = std::max(depth, uct_.simulate(turn.state, turn.random, budget));
      if (turn.progress && done >= kFirstProgress && std::has_single_bit(done)) {
        turn.progress(report(turn, depth, budget));
      }
    }
    return report(turn, depth, budget);
  }

 private:
  static constexpr std::uint64_t kFirstProgress = 1024;

  struct Root {
    StateOf<G> state;
    std::size_t plies;
  };

  static UctSettings settings_from(const Options& options) {
    const bool full = options.text("rollout") == "full";
    return {.exploration = options.real("c"),
            .widening = options.real("widen"),
            .rollout_plies = full ? kMaxPlayoutPlies : static_cast<int>(options.integer("rollout")),
            .solver = options.flag("solver")};
  }

  bool can_go_on() { return !tree_.root().proven && tree_.root().visits < UINT32_MAX; }

  void plant(const Turn<G>& turn) {
    if (const MctsNode* node = reuse_ ? find_in_tree(turn) : nullptr) {
      tree_.keep(*node);
    } else {
      tree_.clear();
    }
    last_root_ = Root{turn.state, turn.history.size()};
  }

  /// The node that the moves since the last turn lead to.
  const MctsNode* find_in_tree(const Turn<G>& turn) {
    if (!last_root_ || last_root_->plies > turn.history.size()) {
      return nullptr;
    }
    StateOf<G> state = last_root_->state;
    const MctsNode* node = &tree_.root();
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

  /// The visited children, best first. Proofs count before visits, and visits before results.
  std::vector<const MctsNode*> ranking(const MctsNode& node, Seat mover) {
    const auto merit = [&](const MctsNode* child) {
      std::pair<double, int> proof = {0.5, 0};
      if (child->proven && mover != kChance) {
        const auto appeal = appeal_of_proof(*child, mover, game_.seats());
        proof = node.proven || appeal.first == 0 || appeal.first == 1 ? appeal : proof;
      }
      return std::tuple(proof, child->visits, child->mean());
    };
    std::vector<const MctsNode*> children;
    for (const MctsNode& child : tree_.children(node)) {
      if (child.visits > 0) {
        children.push_back(&child);
      }
    }
    std::ranges::stable_sort(children, std::greater(), merit);
    return children;
  }

  std::vector<Move> line_from(const MctsNode* node, StateOf<G> state) {
    std::vector<Move> line;
    while (node != nullptr) {
      line.push_back(decode<Move>(node->move));
      game_.play(state, line.back());
      const auto next = ranking(*node, game_.to_move(state));
      node = next.empty() ? nullptr : next.front();
    }
    return line;
  }

  Choice<Move> report(const Turn<G>& turn, int depth, const Budget& budget) {
    const Seat mover = game_.to_move(turn.state);
    const auto score = [&](const MctsNode* child) {
      return child->proven ? child->proof().share(mover, game_.seats()) : child->mean();
    };
    const auto children = ranking(tree_.root(), mover);
    Choice<Move> choice{decode<Move>(children.front()->move), score(children.front()), depth,
                        budget.nodes()};
    for (int line = 0; line < turn.lines && line < std::ssize(children); ++line) {
      const MctsNode* child = children[line];
choice.lines.push_back({score(child), line_from(child, turn.state)});
if (child->proven && !child->proof().is_draw() && !has_chance(game_)) { choice.lines.back().plies_to_end = child->proof_plies + 1; }
    }
    return choice;
  }

  const G& game_;
  bool reuse_;
  MoveStack<G> moves_;
  MctsTree tree_;
  Uct<G, E> uct_;
  std::optional<Root> last_root_;
};

}  // namespace ludolab
