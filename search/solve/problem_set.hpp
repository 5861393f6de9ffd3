#pragma once

#include <cstddef>
#include <functional>
#include <optional>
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
  int line = 0;  ///< in its file
  std::string position;
  std::string goal;  ///< empty if the file names none
  Answer answer;
};

struct ProblemSet {
  std::vector<Problem> problems;
  int skipped = 0;  ///< rows for other games
};

/// Sees each problem and its parsed position. It may change the problem, or throw an InputError.
using ProblemCheck = std::function<void(Problem&, const Line&)>;

/// Reads either one position per line, optionally with OBF's scores, or a table with a column
/// `position`. Throws an InputError that names the line.
ProblemSet parse_problems(const AnyGame& game, std::string_view text,
                          const std::function<bool(const std::string&)>& is_this_game,
                          const ProblemCheck& check);

/// Describes how a proven solution contradicts the file's answer. Returns an empty string if they
/// agree, and nullopt if they cannot be compared.
std::optional<std::string> disagreement(const AnyGame& game, const Answer& answer,
                                        const Solution& solution, const SolveSettings& settings);

}  // namespace ludolab
