#include <map>

#include <fmt/core.h>

#include "ludolab/catalog/solver.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/problem_files.hpp"
#include "ludolab/cli/progress.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/stopwatch.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

/// A problem and the result of solving it.
struct Attempt {
  const AnyGame& rules;
  std::string position;
  std::string goal;
  SolveSettings settings;
  Solution solution;
  double seconds = 0;

  [[nodiscard]] std::string moves_text(const std::vector<AnyMove>& moves) const {
    return join(move_texts(rules, moves), " ");
  }

  [[nodiscard]] std::string verdict() const {
    if (!solution.proven) {
      return "not proven";
    }
    if (solution.score) {
      return *solution.score == 0 ? "score 0" : fmt::format("score {:+}", *solution.score);
    }
    return solution.moves
               ? fmt::format("{} in {}", goal, count_of(*solution.moves, "move"))
               : fmt::format("no forced {} within {}", goal, count_of(settings.within, "move"));
  }

  [[nodiscard]] Json json() const {
    const bool scores = goal == kScoreGoal;
    return {{"position", position},
            {"goal", goal},
            {"proven", solution.proven},
            {scores ? "score" : "moves", or_null(scores ? solution.score : solution.moves)},
            {"best", move_texts(rules, solution.keys)},
            {"pv", move_texts(rules, solution.line)},
            {"nodes", solution.nodes},
            {"seconds", seconds}};
  }

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("Result for the side to move: {}\n", verdict());
    if (!solution.keys.empty()) {
      text +=
          fmt::format("{}: {}\nMain line: {}\n", settings.all_keys ? "All key moves" : "Key move",
                      moves_text(solution.keys), moves_text(solution.line));
    }
    return text + fmt::format("{} nodes in {:.3f} s\n", solution.nodes, seconds);
  }
};

struct Solve : PositionArgs {
  std::optional<std::string> goal;
  std::optional<int> within;
  std::optional<std::string> file;
  SolveSettings settings;

  Flags flags() {
    return position_flags(
        {text_flag("--goal", "NAME", goal, "score (default), win or, in Othello, corner"),
         number_flag("--within", {1, kMostMovesToAGoal}, within,
                     "the most moves that the side to move may take to win or get a corner"),
         switch_flag("--all", settings.all_keys, "list every key move"),
         text_flag("--file", "FILE", file,
                   "a set of problems: positions as in OBF or EPD, a table, or any game records"),
         time_flag("--time", settings.time, "time for each problem, as in 30s (default: no limit)"),
         number_flag(
             "--hash", {1, 65536}, settings.megabytes,
             fmt::format("megabytes of transposition table (default: {})", settings.megabytes)),
         threads_flag(settings.threads, "threads to use (default: 1)")});
  }

  /// The flags take precedence over the file.
  [[nodiscard]] std::string goal_of(const Problem& problem) const {
    const std::string_view implied = within || problem.answer.moves ? kWinGoal : kScoreGoal;
    return lowercase(goal.value_or(problem.goal.empty() ? std::string(implied) : problem.goal));
  }

  void check_goal(const LoadedGame& loaded, std::string_view name, const Line& line) const {
    check_solvable(loaded, name, line);
    if (within && name == kScoreGoal) {
      throw InputError("the goal score is played to the game's end, and takes no --within");
    }
  }

  [[nodiscard]] Attempt solve_problem(const LoadedGame& loaded, const Line& line,
                                      const Problem& problem, const GracefulStop& stop) const {
    Attempt attempt{*loaded.rules, loaded.rules->position_text(line.state()), goal_of(problem),
                    settings};
    attempt.settings.within = within.value_or(problem.answer.moves.value_or(settings.within));
    attempt.settings.stop = stop.token();
    const Stopwatch stopwatch;
    attempt.solution = solve(loaded, attempt.goal, line, attempt.settings);
    attempt.seconds = stopwatch.seconds();
    return attempt;
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const GracefulStop stop(context.stop);
    if (file) {
      solve_set(context, loaded, read_set(context, loaded), stop);
    } else {
      const Line line = line_in(context, loaded);
      check_goal(loaded, goal_of({}), line);
      const Attempt attempt = solve_problem(loaded, line, {}, stop);
      context.json ? print_json(context.out, attempt.json()) : void(context.out << attempt.text());
    }
    if (stop.requested()) {
      throw Interrupted("interrupted");
    }
  }

  [[nodiscard]] std::vector<Problem> read_set(const Context& context,
                                              const LoadedGame& loaded) const {
    const auto check = [&](Problem& problem, const Line& line) {
      if (goal && !problem.goal.empty() && problem.goal != lowercase(*goal)) {
        problem.answer = {};
      }
      check_goal(loaded, goal_of(problem), line);
    };
    return read_problems(context, *this, loaded, *file, check);
  }

  void solve_set(const Context& context, const LoadedGame& loaded,
                 const std::vector<Problem>& problems, const GracefulStop& stop) const {
    Json list = Json::array();
    Table table("><<>><", {"line", "result", "key", "nodes", "seconds", "answer"});
    std::map<std::string, std::int64_t> counts = {{"proven", 0}, {"agreed", 0}, {"disagreed", 0}};
    const Stopwatch stopwatch;
    for (ProgressBar progress(context, "problems", 0, std::ssize(problems));
         list.size() < problems.size() && !stop.requested();) {
      const Problem& problem = problems[list.size()];
      const Attempt attempt = solve_problem(loaded, problem.line_in(*loaded.rules), problem, stop);
      const auto mismatch =
          disagreement(*loaded.rules, problem.answer, attempt.solution, attempt.settings);
      counts["proven"] += attempt.solution.proven ? 1 : 0;
      counts[mismatch == "" ? "agreed" : "disagreed"] += mismatch ? 1 : 0;
      list.push_back(attempt.json());
      list.back().update({{"line", problem.line},
                          {"id", or_null(problem.id)},
                          {"agrees", mismatch ? Json(mismatch->empty()) : Json()}});
      table.add({fmt::format("{}", problem.line), attempt.verdict(),
                 attempt.moves_text(attempt.solution.keys),
                 compact(static_cast<double>(attempt.solution.nodes)),
                 fmt::format("{:.3f}", attempt.seconds),
                 mismatch == "" ? "agrees" : mismatch.value_or("")});
      progress.update(std::ssize(list));
    }
    if (context.json) {
      Json result = {{"problems", list}, {"seconds", stopwatch.seconds()}};
      result.update(Json(counts));
      print_json(context.out, result);
    } else {
      context.out << fmt::format(
          "{}\nProven: {} of {} in {:.1f} s. Answers in the file: {} agree, {} disagree\n",
          table.text(), counts["proven"], problems.size(), stopwatch.seconds(), counts["agreed"],
          counts["disagreed"]);
    }
  }
};

}  // namespace

Command solve_command() {
  return make_command<Solve>(
      "solve", "Prove an exact score, a forced win or a corner",
      "solve xiangqi --position \"5k3/9/6R2/9/9/9/9/9/9/4K4 w\" --goal win --within 2 --all");
}

}  // namespace ludolab::cli
