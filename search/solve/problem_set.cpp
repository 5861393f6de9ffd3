#include "ludolab/search/solve/problem_set.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/epd.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

int whole_number(std::string_view text, std::string_view what, int least, int most) {
  const auto number = parse_real(text.substr(text.starts_with('+') ? 1 : 0));
  if (!number || *number != std::floor(*number) || *number < least || *number > most) {
    throw InputError(fmt::format("{} is not a {} from {} to {}", quote(text), what, least, most));
  }
  return static_cast<int>(*number);
}

int score_in(std::string_view text) { return whole_number(trim(text), "score", -9999, 9999); }

/// Sets the keys, and rules out every other move.
void set_all_keys(const Line& line, std::string_view keys, Answer& answer,
                  std::optional<bool>& is_other) {
  answer.keys = alternative_moves(line, keys, is_other);
  if (!answer.keys.empty()) {
    answer.non_keys = line.legal_moves();
    std::erase_if(answer.non_keys,
                  [&](AnyMove move) { return std::ranges::count(answer.keys, move) > 0; });
  }
}

/// OBF has "MOVE:SCORE" or a score alone between its semicolons. Other remarks are ignored.
void read_scores(const Line& line, std::span<const std::string> remarks, Answer& answer,
                 std::optional<bool>& is_other) {
  std::vector<std::pair<int, AnyMove>> scored_moves;
  int best = INT_MIN;
  for (const std::string_view remark : remarks) {
    const auto sides = split(remark, ':');
    const bool has_score = trim(sides.back()).find_first_of("+-0123456789") == 0;
    if (has_score && sides.size() == 2 && split_words(sides[0]).size() == 1) {
      for (const AnyMove move : alternative_moves(line, sides[0], is_other)) {
        scored_moves.emplace_back(score_in(sides[1]), move);
        best = std::max(best, scored_moves.back().first);
      }
    } else if (has_score && sides.size() == 1) {
      answer.score = score_in(sides[0]);
    }
  }
  for (const auto& [score, move] : scored_moves) {
    answer.score = best;
    (score == best ? answer.keys : answer.non_keys).push_back(move);
  }
}

/// EPD has the best moves in `bm`, moves to avoid in `am`, and the moves to a mate in `dm`.
void read_epd_answer(const Line& line, std::span<const std::string> operations, Problem& problem,
                     std::optional<bool>& is_other) {
  if (const auto best = operands_of(operations, "bm")) {
    problem.answer.keys = alternative_moves(line, *best, is_other);
  }
  if (const auto avoided = operands_of(operations, "am")) {
    problem.answer.non_keys = alternative_moves(line, *avoided, is_other);
  }
  if (const auto mate = operands_of(operations, "dm")) {
    problem.answer.moves = whole_number(*mate, "number of moves", 1, kMostMovesToAGoal);
    problem.goal = "win";
  }
  problem.id = printable(operands_of(operations, "id").value_or(""));
}

enum Column { kPosition, kGame, kGoal, kScore, kMoves, kMateIn, kKeys, kKey, kBestMoves };

std::vector<std::string> problem_columns() {
  return {"position|fen",         "game", "goal", "score", "moves", "mate_in", "keys", "key",
          "bm|best_move|bestmove"};
}

Problem from_row(const AnyGame& game, const TableRow& row, const ProblemCheck& check,
                 std::optional<bool>& is_other) {
  const std::vector<std::string>& cells = row.cells;
  WrittenLine written = split_position(game, cells[kPosition]);
  if (written.is_blank()) {
    throw InputError("it has no position");
  }
  // In a table of games, `moves` has the moves themselves.
  const bool lists_moves =
      names_a_cell(cells[kMoves]) || count_characters(cells[kMoves]) != cells[kMoves].size();
  if (lists_moves) {
    written.moves = split_moves(game, cells[kMoves]).moves;
  }
  if (!cells[kBestMoves].empty()) {
    written.operations.push_back("bm " + cells[kBestMoves]);
  }
  Problem problem = problem_of(play_line(game, written).line, row.line);
  const Line line = problem.line_in(game);
  read_answer(line, written.operations, problem, is_other);
  if (!cells[kGoal].empty()) {
    problem.goal = lowercase(cells[kGoal]);
  }
  Answer& answer = problem.answer;
  if (!cells[kScore].empty()) {
    answer.score = score_in(cells[kScore]);
  }
  if (const std::string& moves = cells[cells[kMoves].empty() || lists_moves ? kMateIn : kMoves];
      !moves.empty()) {
    answer.moves = whole_number(moves, "number of moves", 1, kMostMovesToAGoal);
  }
  if (problem.goal.empty() && !cells[kMateIn].empty()) {
    problem.goal = "win";
  }
  if (!cells[kKeys].empty() || !cells[kKey].empty()) {
    set_all_keys(line, cells[kKeys] + ' ' + cells[kKey], answer, is_other);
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

Line Problem::line_in(const AnyGame& game) const {
  Line played = line_at(game, position);
  for (const AnyMove move : moves) {
    played.play(move);
  }
  return played;
}

Problem problem_of(const Line& line, int number) {
  const std::string start = set_up_text(line.game(), line.start());
  const bool has_its_solution = !start.empty() && line.to_move() == kNobody;
  return {number, start, has_its_solution ? std::vector<AnyMove>() : line.moves()};
}

void read_answer(const Line& line, std::span<const std::string> operations, Problem& problem,
                 std::optional<bool>& is_other) {
  read_scores(line, operations, problem.answer, is_other);
  read_epd_answer(line, operations, problem, is_other);
}

bool has_problem_table(std::string_view text) { return has_table(text, problem_columns(), 1); }

ProblemSet parse_problem_table(const AnyGame& game, std::string_view text,
                               const std::function<bool(const std::string&)>& is_this_game,
                               const ProblemCheck& check, std::optional<bool>& is_other) {
  ProblemSet set;
  for (const TableRow& row : read_table(text, problem_columns(), 1)) {
    with_context(fmt::format("line {}", row.line), [&] {
      if (row.cells[kGame].empty() || parse_real(row.cells[kGame]) ||
          is_this_game(row.cells[kGame])) {
        set.problems.push_back(from_row(game, row, check, is_other));
      } else {
        ++set.skipped;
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
  const bool names_moves = !answer.keys.empty() || !answer.non_keys.empty();
  const bool comparable = solution.score ? !answer.moves && (answer.score || names_moves)
                                         : !answer.score && (answer.moves || names_moves) &&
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
