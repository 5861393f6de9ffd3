#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/search/solve/solution.hpp"

namespace ludolab {

inline constexpr std::size_t kLargestProblemSet = 16 << 20;

/// What a file says that a problem's solution is. Any part may be missing.
struct Answer {
  std::optional<int> score;
  std::optional<int> moves;
  std::vector<AnyMove> keys;
  std::vector<AnyMove> failures;  ///< first moves that are no keys
};

struct Problem {
  int line = 0;  ///< in its file
  std::string position;
  std::string goal;  ///< empty if the file names none
  Answer answer;
};

struct ProblemSet {
  std::vector<Problem> problems;
  int skipped = 0;  ///< rows for other games
};

/// Reads a position a line, perhaps with OBF's scores, or a table with a column `position`.
/// Throws an InputError that names the line.
ProblemSet parse_problems(const AnyGame& game, std::string_view text,
                          const std::function<bool(const std::string&)>& is_this_game);

/// How a proven solution contradicts the answer: empty if they agree, and nothing if the answer has
/// nothing to compare.
std::optional<std::string> disagreement(const AnyGame& game, const Answer& answer,
                                        const Solution& solution, const SolveSettings& settings);

}  // namespace ludolab
