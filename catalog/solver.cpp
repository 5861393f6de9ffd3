#include "ludolab/catalog/solver.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/search/solve/goal_solver.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

void check_solvable(const LoadedGame& game, std::string_view goal, const Line& line) {
  if (game.rules->seats() != 2 || game.rules->has_chance()) {
    throw InputError(fmt::format(
        "only games of two seats without chance can be solved, and {} has {}; try 'analyse'",
        game.spec, game.rules->has_chance() ? "chance" : count_of(game.rules->seats(), "seat")));
  }
  if (game.rules->has_secrets()) {
    throw InputError(fmt::format("{} has secrets, and cannot be solved; try 'analyse'", game.spec));
  }
  std::vector<std::string> goals = names_of(game.goals);
  goals.insert(goals.begin(), {std::string(kScoreGoal), std::string(kWinGoal)});
  if (std::ranges::count(goals, goal) == 0) {
    throw InputError(
        fmt::format("{} has no goal {}; {}", game.spec, quote(goal), suggest(goal, goals)));
  }
  if (line.to_move() == kNobody && !(goal == kScoreGoal && game.score_solver)) {
    throw InputError("the game is over in this position, so there is nothing to solve");
  }
}

Solution solve(const LoadedGame& game, std::string_view goal, const Line& line,
               const SolveSettings& settings) {
  // It only orders moves, for which a linear evaluation is quicker.
  const auto evaluator = game.features->evaluator(game.weights(kDefaultLinearWeights));
  if (goal == kScoreGoal) {
    return (game.score_solver ? game.score_solver : solve_result)(line, *evaluator, settings);
  }
  const auto own = std::ranges::find(game.goals, goal, &MoveGoal::name);
  return solve_goal(line, own == game.goals.end() ? nullptr : &*own, *evaluator, settings);
}

}  // namespace ludolab
