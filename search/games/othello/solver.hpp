#pragma once

#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/search/solve/solution.hpp"

namespace ludolab::othello {

/// The final difference in discs, with the empty cells counted for the winner. The evaluator only
/// orders moves, and does so best if it was fitted to `final_lead`.
Solution solve_endgame(const Line& line, const AnyEvaluator& evaluator,
                       const SolveSettings& settings);

/// Black's lead at the game's end, as log-odds for an evaluation to learn.
double final_lead(const Othello::State& state);

/// The same after best play, if few enough cells are empty to find it in a moment.
std::optional<double> solved_lead(const Othello::State& state, AnyEvaluator& evaluator);

MoveGoal corner_goal();

}  // namespace ludolab::othello
