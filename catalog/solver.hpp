#pragma once

#include <string>
#include <string_view>

#include "ludolab/catalog/loaded_game.hpp"

namespace ludolab {

inline constexpr std::string_view kScoreGoal = "score";
inline constexpr std::string_view kWinGoal = "win";

/// Throws an InputError unless the game has two seats, no chance and this goal, and the goal
/// applies to the position.
void check_solvable(const LoadedGame& game, std::string_view goal, const Line& line);

/// Solves a problem that has passed `check_solvable`, with the solver that suits it.
Solution solve(const LoadedGame& game, std::string_view goal, const Line& line,
               const SolveSettings& settings);

}  // namespace ludolab
