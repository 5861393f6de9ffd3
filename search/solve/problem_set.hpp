#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/search/solve/solution.hpp"

namespace ludolab {

inline constexpr std::size_t kLargestProblemSet = 16 << 20;

/// The solution that a file gives for a problem. Any part may be missing.
struct Answer {
  std::optional<int> score;
  std::optional<int> moves;
  std::vector<AnyMove> keys;
  std::vector<AnyMove> non_keys;  ///< first moves that the file rules out
};

struct Problem {
  int line = 0;                ///< in its file
  std::string position;        ///< empty for the game's own start
  std::vector<AnyMove> moves;  ///< those that lead from `position` to the problem
  std::string goal;            ///< empty if the file names none
  std::string id;              ///< EPD's name for it
  Answer answer;

  [[nodiscard]] Line line_in(const AnyGame& game) const;
};

/// A line stands for the position that it reaches. One that ends the game from a set-up position is
/// a problem with its solution, and stands for that position.
Problem problem_of(const Line& line, int number);

struct ProblemSet {
  std::vector<Problem> problems;
  int skipped = 0;                 ///< rows for other games
  std::vector<std::string> notes;  ///< what else was left out or changed
};

/// Sees each problem and its parsed position. It may change the problem, or throw an InputError.
using ProblemCheck = std::function<void(Problem&, const Line&)>;

/// Reads OBF's scores and EPD's operations, as they follow the problem's position. `is_other` is
/// that of `alternative_moves`.
void read_answer(const Line& line, std::span<const std::string> operations, Problem& problem,
                 std::optional<bool>& is_other);

/// Whether the text has a table with a column `position`.
bool has_problem_table(std::string_view text);

/// Reads such a table. Throws an InputError that names the line.
ProblemSet parse_problem_table(const AnyGame& game, std::string_view text,
                               const std::function<bool(const std::string&)>& is_this_game,
                               const ProblemCheck& check, std::optional<bool>& is_other);

/// Describes how a proven solution contradicts the file's answer. Returns an empty string if they
/// agree, and nullopt if they cannot be compared.
std::optional<std::string> disagreement(const AnyGame& game, const Answer& answer,
                                        const Solution& solution, const SolveSettings& settings);

}  // namespace ludolab
