#pragma once

#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/search/alphabeta/endgame_solver.hpp"
#include "ludolab/search/solve/solution.hpp"

namespace ludolab::othello {

/// Solves for the final disc difference, with the empty cells counted for the winner. The evaluator
/// only orders moves, and does so best if it was fitted to `final_lead`.
Solution solve_endgame(const Line& line, const AnyEvaluator& evaluator,
                       const SolveSettings& settings);

std::unique_ptr<EndgameSolver> make_endgame_solver(AnyEvaluator& evaluator);

/// Black's lead at the game's end, as log-odds for an evaluation to learn.
double final_lead(const Othello::State& state);

/// Black's final lead after perfect play, in log-odds, if few enough cells are empty to solve the
/// position quickly.
std::optional<double> solved_lead(const Othello::State& state, AnyEvaluator& evaluator);

MoveGoal corner_goal();

}  // namespace ludolab::othello
