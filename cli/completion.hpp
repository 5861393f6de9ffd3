#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/cli/command.hpp"

namespace ludolab::cli {

/// Returns the shell completions of the last word, which may be empty. `words` are those after
/// "ludolab". A file name or a number has no completions.
std::vector<std::string> completions(std::span<const std::string> words,
                                     std::span<const Command> commands, const Registry& registry);

}  // namespace ludolab::cli
