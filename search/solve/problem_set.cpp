#include "ludolab/search/solve/problem_set.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

Line line_of_problem(const AnyGame& game, std::string_view position) {
  return with_context(fmt::format("{} is not a position", quote(position)),
                      [&] { return Line(game, game.parse_position(position)); });
}

AnyMove first_move(Line line, std::string_view text) {
  play_written_move(line, text);
  return line.moves().front();
}

int whole_number(std::string_view text, std::string_view what, int least, int most) {
  const auto number = parse_real(text.substr(text.starts_with('+') ? 1 : 0));
  if (!number || *number != std::floor(*number) || *number < least || *number > most) {
    throw InputError(fmt::format("{} is not a {} from {} to {}", quote(text), what, least, most));
  }
  return static_cast<int>(*number);
}

int score_in(std::string_view text) { return whole_number(trim(text), "score", -9999, 9999); }

/// "POSITION; MOVE:SCORE; ...", where other remarks between the semicolons are ignored.
Problem from_line(const AnyGame& game, std::string_view text, int number,
                  const ProblemCheck& check) {
  const std::vector<std::string_view> parts = split(text, ';');
  Problem problem{number, std::string(trim(parts.front()))};
  const Line line = line_of_problem(game, problem.position);
  std::vector<std::pair<int, AnyMove>> scored_moves;
  int best = INT_MIN;
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const auto sides = split(trim(part), ':');
    const bool has_score = trim(sides.back()).find_first_of("+-0123456789") == 0;
    if (has_score && sides.size() == 2) {
      scored_moves.emplace_back(score_in(sides[1]), first_move(line, trim(sides[0])));
      best = std::max(best, scored_moves.back().first);
    } else if (has_score && sides.size() == 1) {
      problem.answer.score = score_in(sides[0]);
    }
  }
  for (const auto& [score, move] : scored_moves) {
    problem.answer.score = best;
    (score == best ? problem.answer.keys : problem.answer.non_keys).push_back(move);
  }
  check(problem, line);
  return problem;
}

enum Column { kPosition, kGame, kGoal, kScore, kMoves, kMateIn, kKeys, kKey };

Problem from_row(const AnyGame& game, const TableRow& row, const ProblemCheck& check) {
  const std::vector<std::string>& cells = row.cells;
  Problem problem{row.line, cells[kPosition], lowercase(cells[kGoal])};
  const Line line = line_of_problem(game, problem.position);
  Answer& answer = problem.answer;
  if (!cells[kScore].empty()) {
    answer.score = score_in(cells[kScore]);
  }
  if (const std::string& moves = cells[cells[kMoves].empty() ? kMateIn : kMoves]; !moves.empty()) {
    answer.moves = whole_number(moves, "number of moves", 1, kMostMovesToAGoal);
  }
  if (problem.goal.empty() && !cells[kMateIn].empty()) {
    problem.goal = "win";
  }
  for (const Column column : {kKeys, kKey}) {
    for (const std::string_view key : split_words(cells[column])) {
      answer.keys.push_back(first_move(line, key));
    }
  }
  if (!answer.keys.empty()) {
    answer.non_keys = line.legal_moves();
    std::erase_if(answer.non_keys,
                  [&](AnyMove move) { return std::ranges::count(answer.keys, move) > 0; });
  }
  check(problem, line);
  return problem;
}

std::vector<AnyMove> filter_by_membership(std::vector<AnyMove> some,
                                          const std::vector<AnyMove>& others, bool wanted) {
  std::erase_if(some,
                [&](AnyMove move) { return (std::ranges::count(others, move) > 0) != wanted; });
  return some;
}

}  // namespace

ProblemSet parse_problems(const AnyGame& game, std::string_view text,
                          const std::function<bool(const std::string&)>& is_this_game,
                          const ProblemCheck& check) {
  const std::array<std::string, 8> columns = {"position", "game",    "goal", "score",
                                              "moves",    "mate_in", "keys", "key"};
  ProblemSet set;
  const auto add = [&](int number, const auto& read) {
    set.problems.push_back(with_context(fmt::format("line {}", number), read));
  };
  if (has_table(text, columns, 1)) {
    for (const TableRow& row : read_table(text, columns, 1)) {
      if (row.cells[kGame].empty() || with_context(fmt::format("line {}", row.line), [&] {
            return is_this_game(row.cells[kGame]);
          })) {
        add(row.line, [&] { return from_row(game, row, check); });
      } else {
        ++set.skipped;
      }
    }
  } else {
    for_each_line(text, [&](std::string_view line, int number) {
      if (line = trim(line.substr(0, line.find_first_of("#%")));
          !line.empty() && !line.starts_with(';')) {
        add(number, [&] { return from_line(game, line, number, check); });
      }
    });
  }
  if (set.problems.empty()) {
    throw InputError("it has no problems of this game");
  }
  return set;
}

std::optional<std::string> disagreement(const AnyGame& game, const Answer& answer,
                                        const Solution& solution, const SolveSettings& settings) {
  // The file's answer cannot be compared if it is for another goal, or needs more moves than were
  // searched.
  const bool comparable = solution.score
                              ? !answer.moves && (answer.score || !answer.keys.empty())
                              : !answer.score && (answer.moves || !answer.keys.empty()) &&
                                    (solution.moves || answer.moves <= settings.within);
  if (!solution.proven || !comparable) {
    return std::nullopt;
  }
  if (answer.score && answer.score != solution.score) {
    return fmt::format("the file has the score {:+}", *answer.score);
  }
  if (answer.moves && answer.moves != solution.moves) {
    return fmt::format("the file has {}", count_of(*answer.moves, "move"));
  }
  if (const auto extra = filter_by_membership(solution.keys, answer.non_keys, true);
      !extra.empty()) {
    return fmt::format("the file doesn't have {} as a key", join(move_texts(game, extra), " "));
  }
  if (const auto false_keys = filter_by_membership(answer.keys, solution.keys, false);
      !false_keys.empty() && (settings.all_keys || solution.keys.empty())) {
    return fmt::format("the file has {} as a key", join(move_texts(game, false_keys), " "));
  }
  return "";
}

}  // namespace ludolab
