#include "ludolab/search/mcts/mcts_worker.hpp"

#include <algorithm>

namespace ludolab {

MctsWorker::MctsWorker(const SearchSetup& setup, MctsTree& tree, const UctSettings& settings)
    : tree_(tree),
      evaluator_(setup.evaluator.clone()),
      simulator_(setup.kernels.uct(setup.game, *evaluator_, tree, settings)) {}

void MctsWorker::search(const Turn<AnyGame>& turn, int thread, int threads, std::uint64_t playouts,
                        const std::function<void()>& progress) {
  constexpr std::uint64_t kFirstProgress = 1024;
  constexpr std::uint32_t kMaxVisits = INT32_MAX;
  Budget budget = turn.budget();
  const MctsNode& root = tree_.root();
  simulator_->begin(turn, thread, threads);
  // The first simulation always runs, so that there is a move to give.
  for (std::uint64_t done = 0, reported = kFirstProgress; done < playouts && !root.proven() &&
                                                          root.visits.load() < kMaxVisits &&
                                                          (budget.visit() || done == 0);) {
    const SimulationStats work = simulator_->simulate(playouts - done, turn.random, budget);
    done += work.simulations;
    depth_.store(std::max(depth(), work.depth), std::memory_order_relaxed);
    nodes_.store(budget.nodes(), std::memory_order_relaxed);
    if (done > reported && progress) {
      reported *= 2;
      simulator_->flush();
      progress();
    }
  }
  simulator_->flush();
}

void MctsWorker::clear_counts() {
  depth_.store(0, std::memory_order_relaxed);
  nodes_.store(0, std::memory_order_relaxed);
}

}  // namespace ludolab
