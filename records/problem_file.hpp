#pragma once

#include <filesystem>

#include "ludolab/records/conventions.hpp"
#include "ludolab/search/solve/problem_set.hpp"

namespace ludolab::records {

/// Reads a table of problems, or else a file in any format of records. Throws an InputError
/// that names the place of a bad problem.
ProblemSet read_problem_file(const std::filesystem::path& path, const GameBinding& game,
                             const std::function<bool(const std::string&)>& is_this_game,
                             const ProblemCheck& check);

}  // namespace ludolab::records
