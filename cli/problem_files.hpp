#pragma once

#include <string>
#include <vector>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/search/solve/problem_set.hpp"

namespace ludolab::cli {

/// Reads the problems of `--file`, and prints what was left out. It checks the whole file, so that
/// a mistake does not show only after hours of searching.
std::vector<Problem> read_problems(const Context& context, const PositionArgs& args,
                                   const LoadedGame& loaded, const std::string& file,
                                   const ProblemCheck& check);

}  // namespace ludolab::cli
