#pragma once

#include <memory>
#include <span>

#include "ludolab/core/any_game.hpp"

namespace ludolab {

class EndgameSolver;
class MctsTree;
class SearchTree;
class Simulator;
struct MaxnSettings;
struct MinimaxSettings;
struct UctSettings;

/// The inner loops of the built-in searches, compiled for one game's own types. Everything around
/// them, such as iterative deepening, threads and reports, is compiled once for the erased game.
///
/// Each function must be given the game that it was compiled for, and one of that game's
/// evaluators. Both must outlive the object that it returns.
struct SearchKernels {
  std::unique_ptr<SearchTree> (*minimax)(const AnyGame&, AnyEvaluator&, const MinimaxSettings&);
  std::unique_ptr<SearchTree> (*maxn)(const AnyGame&, AnyEvaluator&, const MaxnSettings&);
  std::unique_ptr<Simulator> (*uct)(const AnyGame&, AnyEvaluator&, MctsTree&, const UctSettings&);
  /// Writes the mover's log-odds after each move. They are infinite if the move decides the game.
  void (*evaluate_moves)(const AnyGame&, AnyEvaluator&, const AnyState&, std::span<const AnyMove>,
                         std::span<double> log_odds);
  /// Null unless the game has an exact solver of its own. The evaluator orders its moves.
  std::unique_ptr<EndgameSolver> (*endgame_solver)(AnyEvaluator&);
};

/// What a built-in search is made from. The game and the evaluator must outlive the search.
struct SearchSetup {
  const AnyGame& game;
  AnyEvaluator& evaluator;
  SearchKernels kernels;
};

}  // namespace ludolab
