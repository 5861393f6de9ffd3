#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "ludolab/search/kernels.hpp"
#include "ludolab/search/mcts/mcts_worker.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

/// Monte Carlo tree search with tree parallelisation (Chaslot, Winands and van den Herik, 2008):
/// all threads search one tree without locks, and virtual loss spreads them over it.
class Mcts {
 public:
  static SearchInfo info();

  Mcts(const SearchSetup& setup, const Options& options);

  void reset() { last_root_.reset(); }
  Choice<AnyMove> choose(const Turn<AnyGame>& turn);

 private:
  struct Root {
    AnyState state;
    std::size_t plies;
  };

  const MctsNode* find_reusable_root(const Turn<AnyGame>& turn);
  Choice<AnyMove> report(const Turn<AnyGame>& turn);

  MctsTree tree_;
  const AnyGame& game_;
  bool reuses_tree_;
  MoveStack<AnyGame> moves_;
  std::optional<Root> last_root_;
  std::vector<std::unique_ptr<MctsWorker>> workers_;
};

}  // namespace ludolab
