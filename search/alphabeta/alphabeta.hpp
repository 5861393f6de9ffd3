#pragma once

#include <memory>
#include <vector>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/alphabeta/endgame_solver.hpp"
#include "ludolab/search/alphabeta/history_tables.hpp"
#include "ludolab/search/alphabeta/iterative_deepening.hpp"
#include "ludolab/search/alphabeta/transposition_table.hpp"
#include "ludolab/search/kernels.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

/// Iterative deepening over a minimax or a max-n tree. With several threads, all run the same
/// minimax search and split the work through their transposition table (ABDADA). The result is that
/// of the first thread. Max-n splits the root's moves instead.
class AlphaBeta {
 public:
  static SearchInfo info();

  AlphaBeta(const SearchSetup& setup, const Options& options);

  void reset();
  void reserve_memory();
  Choice<AnyMove> choose(const Turn<AnyGame>& turn);

 private:
  Choice<AnyMove> search(const Turn<AnyGame>& turn);
  Choice<AnyMove> search_on_threads(const Turn<AnyGame>& turn);
  Choice<AnyMove> search_with_time_manager(const Turn<AnyGame>& turn);
  [[nodiscard]] int moves_that_need_time(const AnyState& state) const;

  bool manages_time_;
  bool keeps_table_;  ///< with `rivalry` below 1, scores depend on the root and cannot be reused
  std::unique_ptr<TranspositionTable> table_;  ///< null for max-n
  std::unique_ptr<HistoryTables> history_;
  std::unique_ptr<BusyMoves> busy_moves_;  ///< null for one thread
  std::vector<std::unique_ptr<AnyEvaluator>> evaluators_;
  std::vector<std::unique_ptr<EndgameSolver>> solvers_;
  std::vector<std::unique_ptr<IterativeDeepening>> threads_;
};

/// Alpha-beta search that also accepts games with chance (expectiminimax), and adds the option
/// `prune`.
class Expectimax : public AlphaBeta {
 public:
  static SearchInfo info();

  using AlphaBeta::AlphaBeta;
};

}  // namespace ludolab
