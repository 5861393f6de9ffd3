#pragma once

#include <string>
#include <vector>

#include "ludolab/cli/command.hpp"

namespace ludolab::cli {

// For commands that run others. `args` begin with the command's name.

std::vector<Command> all_commands(const Registry& registry);

void dispatch(const std::vector<std::string>& args, const Context& context);

/// Throws the InputError that wrong flags would, and runs nothing.
void check_arguments(Command command, const std::vector<std::string>& args, const Context& context);

/// The configuration of the job that a logged command line began. It runs nothing.
JobConfig job_of_command_line(const Registry& registry, const std::vector<std::string>& args);

}  // namespace ludolab::cli
