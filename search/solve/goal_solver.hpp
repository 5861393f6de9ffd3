#pragma once

#include "ludolab/search/solve/solution.hpp"

// These solvers take any game for two seats without chance, in a position where a seat is to move.
// The evaluator only orders moves.

namespace ludolab {

/// Finds the fewest of the mover's own moves that force `goal`, or a win if `goal` is null.
Solution solve_goal(const Line& line, const MoveGoal* goal, const AnyEvaluator& evaluator,
                    const SolveSettings& settings);

/// The score is 1 if the mover wins, -1 if it loses and 0 for a draw.
Solution solve_result(const Line& line, const AnyEvaluator& evaluator,
                      const SolveSettings& settings);

}  // namespace ludolab
