#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include "ludolab/search/kernels.hpp"
#include "ludolab/search/mcts/mcts_tree.hpp"
#include "ludolab/search/mcts/simulator.hpp"

namespace ludolab {

/// One thread of a search, which runs simulations until its limits are reached.
class alignas(128) MctsWorker {
 public:
  MctsWorker(const SearchSetup& setup, MctsTree& tree, const UctSettings& settings);

  /// Calls `progress`, unless it is empty, whenever the simulations have doubled.
  void search(const Turn<AnyGame>& turn, int thread, int threads, std::uint64_t playouts,
              const std::function<void()>& progress);

  // Any thread may read the counts during a search.

  void clear_counts();
  [[nodiscard]] int depth() const { return depth_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

 private:
  MctsTree& tree_;
  std::unique_ptr<AnyEvaluator> evaluator_;
  std::unique_ptr<Simulator> simulator_;
  std::atomic<int> depth_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace ludolab
