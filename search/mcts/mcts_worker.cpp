#include "ludolab/search/mcts/mcts_worker.hpp"

#include <algorithm>

#include "ludolab/search/mcts/mcts_solver.hpp"

namespace ludolab {

std::tuple<std::pair<double, int>, std::uint32_t, double> final_rank_of(const MctsNode& child,
                                                                        bool parent_is_proven,
                                                                        Seat mover, int seats) {
  std::pair<double, int> proof = {0.5, 0};
  if (child.proven && mover != kChance) {
    const auto preference = proof_preference(child, mover, seats);
    proof = parent_is_proven || preference.first == 0 || preference.first == 1 ? preference : proof;
  }
  return {proof, child.visits, child.mean()};
}

MctsWorker::MctsWorker(const SearchSetup& setup, std::size_t bytes, const UctSettings& settings)
    : game_(setup.game),
      evaluator_(setup.evaluator.clone()),
      tree_(bytes),
      simulator_(setup.kernels.uct(game_, *evaluator_, tree_, settings)) {}

void MctsWorker::search(const Turn<AnyGame>& turn, RootShare share, std::uint64_t playouts,
                        const std::function<void()>& progress) {
  constexpr std::uint64_t kFirstProgress = 1024;
  constexpr std::uint32_t kMaxVisits = INT32_MAX;
  Budget budget = turn.budget();
  // A reused root would not match this thread's share of the moves, and information sets are not
  // linked into a subtree.
  const bool reuses = share.stride == 1 && !game_.has_secrets();
  if (const MctsNode* node = reuses ? find_reusable_root(turn) : nullptr) {
    tree_.reroot(*node);
  } else {
    tree_.clear();
  }
  last_root_ = reuses ? std::optional(Root{turn.state, turn.history.size()}) : std::nullopt;
  simulator_->begin(turn, share);
  depth_ = 0;
  // The first simulation always runs, so that there is a move to give.
  for (std::uint64_t done = 0, reported = kFirstProgress; done < playouts && !root().proven &&
                                                          root().visits < kMaxVisits &&
                                                          (budget.visit() || done == 0);) {
    const auto [simulations, depth] = simulator_->simulate(playouts - done, turn.random, budget);
    done += simulations;
    depth_ = std::max(depth_, depth);
    if (done > reported) {
      reported *= 2;
      nodes_ = budget.nodes();
      progress();
    }
  }
  nodes_ = budget.nodes();
}

const MctsNode* MctsWorker::best_child(const MctsNode& node, Seat mover) {
  const auto children = tree_.children(node);
  const int seats = game_.seats();
  const auto best = std::ranges::max_element(children, {}, [&](const MctsNode& child) {
    return std::pair(child.visits > 0, final_rank_of(child, node.proven, mover, seats));
  });
  return best != children.end() && best->visits > 0 ? &*best : nullptr;
}

std::vector<AnyMove> MctsWorker::variation(const MctsNode& first, AnyState state) {
  std::vector<AnyMove> line;
  for (const MctsNode* node = &first; node != nullptr;) {
    game_.play(state, line.emplace_back(node->move));
    node = best_child(*node, game_.to_move(state));
  }
  return line;
}

/// The node that the moves since the last turn lead to, if the tree has it.
const MctsNode* MctsWorker::find_reusable_root(const Turn<AnyGame>& turn) {
  if (!last_root_ || last_root_->plies > turn.history.size()) {
    return nullptr;
  }
  AnyState state = last_root_->state;
  const MctsNode* node = &root();
  for (const AnyMove move : turn.history.subspan(last_root_->plies)) {
    node = tree_.find_child(*node, move);
    if (node == nullptr) {
      return nullptr;
    }
    game_.play(state, move);
  }
  return node->children > 0 && game_.hash(state) == game_.hash(turn.state) ? node : nullptr;
}

}  // namespace ludolab
