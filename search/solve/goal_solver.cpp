#include "ludolab/search/solve/goal_solver.hpp"

#include <algorithm>
#include <array>

#include "ludolab/search/solve/forced_goal.hpp"

namespace ludolab {
namespace {

using GoalStatus = ForcedGoal::GoalStatus;

Line followed_by(Line line, AnyMove move) {
  line.play(move);
  return line;
}

std::optional<int> fewest_moves(ForcedGoal& search, const Line& line, int most,
                                const Budget& budget) {
  for (int moves = 0; moves <= most && !budget.exhausted(); ++moves) {
    if (const GoalStatus status = search.ask(line, moves); status != GoalStatus::kNotSoSoon) {
      return status == GoalStatus::kYes ? std::optional(moves) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// The quickest way to a goal that takes just `moves`, against the longest defence.
std::vector<AnyMove> line_to_goal(ForcedGoal& search, Seat seat, Line line, int moves) {
  std::vector<AnyMove> played;
  while (line.to_move() != kNobody) {
    const Seat mover = line.to_move();
    const std::vector<AnyMove> candidates = search.candidates(line, moves);
    const auto next = std::ranges::find_if(candidates, [&](AnyMove move) {
      return mover == seat ? search.holds_after(line, move, moves)
                           : moves == 0 || !search.holds_after(line, move, moves - 1);
    });
    // There is none only if the budget has run out.
    if (next == candidates.end()) {
      break;
    }
    played.push_back(*next);
    if (search.is_reached_by(mover, *next)) {
      break;
    }
    moves = search.left_after(mover, *next, moves);
    line.play(*next);
  }
  return played;
}

/// The line's first move and, if all are wanted, the others that pass the test.
template <class IsKey>
std::vector<AnyMove> keys_of(const Line& line, const Solution& solution, bool all, IsKey is_key) {
  std::vector<AnyMove> keys(solution.line.begin(),
                            solution.line.begin() + (solution.line.empty() ? 0 : 1));
  for (const AnyMove move : all && !keys.empty() ? line.legal_moves() : std::vector<AnyMove>()) {
    if (move != keys.front() && is_key(move)) {
      keys.push_back(move);
    }
  }
  return keys;
}

/// Looks for each seat's win in turn, a move deeper each time.
class ResultSolver {
 public:
  ResultSolver(const AnyGame& game, const ForcedGoal::Tools& tools)
      : budget_(tools.budget),
        searches_{ForcedGoal(game, 0, nullptr, tools), ForcedGoal(game, 1, nullptr, tools)} {}

  Solution solve(const Line& line, bool all_keys) {
    const Seat mover = line.to_move();
    const auto [winner, moves] = result_of(line, {true, true});
    Solution solution{.score = 0};
    if (winner == kNobody) {
      solution.line = drawn_line(line);
    } else {
      solution.score = winner == mover ? 1 : -1;
      solution.line = line_to_goal(searches_[winner], winner, line, moves);
    }
    solution.keys = keys_of(line, solution, all_keys, [&, score = *solution.score](AnyMove move) {
      const Line next = followed_by(line, move);
      return score < 0 || (score > 0 ? can_win(mover, next) : !can_win(1 - mover, next));
    });
    solution.proven = !too_long_;
    return solution;
  }

 private:
  struct Result {
    Seat winner = kNobody;
    int moves = 0;
  };

  /// `hopeful` has the seats whose wins are looked for.
  Result result_of(const Line& line, std::array<bool, 2> hopeful) {
    for (int moves = 0; (hopeful[0] || hopeful[1]) && !budget_.exhausted(); ++moves) {
      if (moves > kMostMovesToAGoal) {
        too_long_ = true;
        break;
      }
      for (const Seat seat : {0, 1}) {
        const GoalStatus status =
            hopeful[seat] ? searches_[seat].ask(line, moves) : GoalStatus::kNever;
        if (status == GoalStatus::kYes) {
          return {seat, moves};
        }
        hopeful[seat] = status == GoalStatus::kNotSoSoon;
      }
    }
    return {};
  }

  bool can_win(Seat seat, const Line& line) {
    return result_of(line, {seat == 0, seat == 1}).winner == seat;
  }

  std::vector<AnyMove> drawn_line(Line line) {
    std::vector<AnyMove> played;
    while (line.to_move() != kNobody && !budget_.exhausted() && !too_long_) {
      const Seat rival = 1 - line.to_move();
      const std::vector<AnyMove> candidates = searches_[rival].candidates(line, kMostMovesToAGoal);
      const auto next = std::find_if(candidates.begin(), candidates.end() - 1, [&](AnyMove move) {
        return !can_win(rival, followed_by(line, move));
      });
      played.push_back(*next);
      line.play(*next);
    }
    return played;
  }

  const Budget& budget_;
  std::array<ForcedGoal, 2> searches_;
  bool too_long_ = false;
};

template <class Solve>
Solution solve_with_tools(const AnyEvaluator& evaluator, const SolveSettings& settings,
                          Solve solve) {
  ProofTable<GoalBounds> table(settings.megabytes);
  return solve_on_threads(settings, [&](Budget& budget, BusyMoves* busy_moves) {
    return solve(ForcedGoal::Tools{table, busy_moves, budget, *evaluator.clone()});
  });
}

}  // namespace

Solution solve_goal(const Line& line, const MoveGoal* goal, const AnyEvaluator& evaluator,
                    const SolveSettings& settings) {
  return solve_with_tools(evaluator, settings, [&](const ForcedGoal::Tools& tools) {
    ForcedGoal search(line.game(), line.to_move(), goal, tools);
    Solution solution{.proven = true,
                      .moves = fewest_moves(search, line, settings.within, tools.budget)};
    if (const auto moves = solution.moves) {
      solution.line = line_to_goal(search, line.to_move(), line, *moves);
      solution.keys = keys_of(line, solution, settings.all_keys,
                              [&](AnyMove move) { return search.holds_after(line, move, *moves); });
    }
    return solution;
  });
}

Solution solve_result(const Line& line, const AnyEvaluator& evaluator,
                      const SolveSettings& settings) {
  return solve_with_tools(evaluator, settings, [&](const ForcedGoal::Tools& tools) {
    return ResultSolver(line.game(), tools).solve(line, settings.all_keys);
  });
}

}  // namespace ludolab
