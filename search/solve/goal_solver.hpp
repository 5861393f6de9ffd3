#pragma once

#include "ludolab/search/solve/solution.hpp"

// For any game of two seats without chance. A seat must be to move. The evaluator only orders
// moves.

namespace ludolab {

/// The fewest of the mover's own moves that force the goal or, without one, a win.
Solution solve_goal(const Line& line, const MoveGoal* goal, const AnyEvaluator& evaluator,
                    const SolveSettings& settings);

/// The score is 1 if the mover wins, -1 if it loses and 0 for a draw.
Solution solve_result(const Line& line, const AnyEvaluator& evaluator,
                      const SolveSettings& settings);

}  // namespace ludolab
