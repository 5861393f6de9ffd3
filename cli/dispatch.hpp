#pragma once

#include <string>
#include <vector>

#include "ludolab/cli/command.hpp"

namespace ludolab::cli {

// These functions serve commands that run other commands. `args` begin with the command's name.

std::vector<Command> all_commands(const Registry& registry);

void dispatch(const std::vector<std::string>& args, const Context& context);

/// Dispatches, prints any error, and returns the program's exit status.
int exit_status(const std::vector<std::string>& args, const Context& context);

/// Throws an InputError if the arguments are wrong for the command. It runs nothing.
void check_arguments(Command command, const std::vector<std::string>& args, const Context& context);

/// Parses a logged command line into the configuration of its job. It runs nothing.
JobConfig job_of_command_line(const Registry& registry, const std::vector<std::string>& args);

}  // namespace ludolab::cli
