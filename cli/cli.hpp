#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"

namespace ludolab::cli {

/// Runs the command line with the registry's games and searches. `args` leaves out the program's
/// name. Returns the exit status: 0 done, 2 wrong input, 130 interrupted, 1 any other failure.
int run(const Registry& registry, const std::vector<std::string>& args);

/// Runs the command line on the given streams for input, results and diagnostics. This overload
/// installs no signal handlers and does not use MPI.
int run(const Registry& registry, const std::vector<std::string>& args, std::istream& in,
        std::ostream& out, std::ostream& err);

}  // namespace ludolab::cli
