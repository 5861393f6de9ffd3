#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "ludolab/search/kernels.hpp"
#include "ludolab/search/mcts/mcts_worker.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

/// Monte Carlo tree search with root parallelisation (Chaslot, Winands and van den Herik, 2008):
/// each thread grows its own tree, and the roots' statistics are summed. A shared tree would suffer
/// from cache contention. If nothing is random, the trees would be identical, so the threads split
/// the root's moves instead.
class Mcts {
 public:
  static SearchInfo info();

  Mcts(const SearchSetup& setup, const Options& options);

  void reset();
  Choice<AnyMove> choose(const Turn<AnyGame>& turn);

 private:
  /// A root move, with its statistics summed over all trees.
  struct Candidate {
    MctsNode sum;
    MctsWorker* worker;  ///< the one whose variation is reported
    const MctsNode* node;
    bool is_workers_best;
  };

  static void add_root_moves(std::vector<Candidate>& candidates, MctsWorker& worker, Seat mover);
  Choice<AnyMove> report(const Turn<AnyGame>& turn, std::size_t trees);
  [[nodiscard]] double score_of(const MctsNode& child, Seat mover) const;
  Variation<AnyMove> variation_of(const Candidate& candidate, const AnyState& state, bool proven);

  const AnyGame& game_;
  int seats_;
  bool reuses_tree_;
  bool splits_root_;
  MoveStack<AnyGame> moves_;
  std::vector<std::unique_ptr<MctsWorker>> workers_;
};

}  // namespace ludolab
