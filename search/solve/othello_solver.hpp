#pragma once

#include "ludolab/search/solve/solution.hpp"

namespace ludolab::othello {

/// The final difference in discs, with the empty cells counted for the winner.
Solution solve_endgame(const Line& line, const SolveSettings& settings);

MoveGoal corner_goal();

}  // namespace ludolab::othello
