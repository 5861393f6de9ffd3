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
    if (const GoalStatus status = search.prove(line, moves);
        status != GoalStatus::kNeedsMoreMoves) {
      return status == GoalStatus::kForced ? std::optional(moves) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// The principal variation of a goal that takes exactly `moves`: the quickest attack against the
/// longest defence.
std::vector<AnyMove> line_to_goal(ForcedGoal& search, Seat seat, Line line, int moves) {
  std::vector<AnyMove> played;
  while (line.to_move() != kNobody) {
    const Seat mover = line.to_move();
    const std::vector<AnyMove> candidates = search.candidates(line, moves);
    const auto next = std::ranges::find_if(candidates, [&](AnyMove move) {
      return mover == seat ? search.is_forced_after(line, move, moves)
                           : moves == 0 || !search.is_forced_after(line, move, moves - 1);
    });
    // There is none only if the budget has run out.
    if (next == candidates.end()) {
      break;
    }
    played.push_back(*next);
    if (search.is_reached_by(mover, *next)) {
      break;
    }
    moves = search.moves_left_after(mover, *next, moves);
    line.play(*next);
  }
  return played;
}

/// The key moves: the first move of the principal variation and, if `all` is set, every other move
/// that passes `is_key`.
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

/// Solves for a win, a draw or a loss by iterative deepening on each seat's win in turn.
class ResultSolver {
 public:
  ResultSolver(const AnyGame& game, const ForcedGoal::Context& context)
      : budget_(context.budget),
        searches_{ForcedGoal(game, 0, nullptr, context), ForcedGoal(game, 1, nullptr, context)} {}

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

  /// `may_win` has the seats whose wins are looked for.
  Result result_of(const Line& line, std::array<bool, 2> may_win) {
    for (int moves = 0; (may_win[0] || may_win[1]) && !budget_.exhausted(); ++moves) {
      if (moves > kMostMovesToAGoal) {
        too_long_ = true;
        break;
      }
      for (const Seat seat : {0, 1}) {
        const GoalStatus status =
            may_win[seat] ? searches_[seat].prove(line, moves) : GoalStatus::kImpossible;
        if (status == GoalStatus::kForced) {
          return {seat, moves};
        }
        may_win[seat] = status == GoalStatus::kNeedsMoreMoves;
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
Solution solve_with_context(const AnyEvaluator& evaluator, const SolveSettings& settings,
                            Solve solve) {
  ProofTable<GoalBounds> table(settings.megabytes);
  return solve_on_threads(settings, [&](Budget& budget, BusyMoves* busy_moves) {
    return solve(ForcedGoal::Context{table, busy_moves, budget, *evaluator.clone()});
  });
}

}  // namespace

Solution solve_goal(const Line& line, const MoveGoal* goal, const AnyEvaluator& evaluator,
                    const SolveSettings& settings) {
  return solve_with_context(evaluator, settings, [&](const ForcedGoal::Context& context) {
    ForcedGoal search(line.game(), line.to_move(), goal, context);
    Solution solution{.proven = true,
                      .moves = fewest_moves(search, line, settings.within, context.budget)};
    if (const auto moves = solution.moves) {
      solution.line = line_to_goal(search, line.to_move(), line, *moves);
      solution.keys = keys_of(line, solution, settings.all_keys, [&](AnyMove move) {
        return search.is_forced_after(line, move, *moves);
      });
    }
    return solution;
  });
}

Solution solve_result(const Line& line, const AnyEvaluator& evaluator,
                      const SolveSettings& settings) {
  return solve_with_context(evaluator, settings, [&](const ForcedGoal::Context& context) {
    return ResultSolver(line.game(), context).solve(line, settings.all_keys);
  });
}

}  // namespace ludolab
