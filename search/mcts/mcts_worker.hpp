#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "ludolab/search/kernels.hpp"
#include "ludolab/search/mcts/mcts_tree.hpp"
#include "ludolab/search/mcts/simulator.hpp"

namespace ludolab {

/// Orders a node's children for the final choice: proofs count before visits, and visits before
/// the mean result.
std::tuple<std::pair<double, int>, std::uint32_t, double> final_rank_of(const MctsNode& child,
                                                                        bool parent_is_proven,
                                                                        Seat mover, int seats);

/// One thread's tree, which it grows within a turn's limits and reuses between moves.
class alignas(128) MctsWorker {
 public:
  MctsWorker(const SearchSetup& setup, std::size_t bytes, const UctSettings& settings);

  void discard_tree() { last_root_.reset(); }

  /// Calls `progress` whenever the simulations have doubled.
  void search(const Turn<AnyGame>& turn, RootShare share, std::uint64_t playouts,
              const std::function<void()>& progress);

  [[nodiscard]] const MctsNode& root() { return tree_.root(); }
  [[nodiscard]] std::span<const MctsNode> root_moves() { return tree_.children(root()); }
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  /// Null if no child has been visited.
  const MctsNode* best_child(const MctsNode& node, Seat mover);

  /// The principal variation from one of `root_moves`, which is played in `state`.
  std::vector<AnyMove> variation(const MctsNode& first, AnyState state);

 private:
  struct Root {
    AnyState state;
    std::size_t plies;
  };

  const MctsNode* find_reusable_root(const Turn<AnyGame>& turn);

  const AnyGame& game_;
  std::unique_ptr<AnyEvaluator> evaluator_;
  MctsTree tree_;
  std::unique_ptr<Simulator> simulator_;
  std::optional<Root> last_root_;
  int depth_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace ludolab
