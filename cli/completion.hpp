#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/cli/command.hpp"

namespace ludolab::cli {

/// The ways to go on with the last of the words after "ludolab", which may be empty. None, if it
/// is a file or a number.
std::vector<std::string> completions(std::span<const std::string> words,
                                     std::span<const Command> commands, const Registry& registry);

}  // namespace ludolab::cli
