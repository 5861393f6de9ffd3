#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"

namespace ludolab::cli {

/// The whole command line, over any games and searches. `args` leaves out the program's name.
/// Returns the exit status: 0 done, 2 wrong input, 130 interrupted, 1 any other failure.
int run(const Registry& registry, const std::vector<std::string>& args);

/// The same with other streams for input, results and diagnostics, and without signals or MPI.
int run(const Registry& registry, const std::vector<std::string>& args, std::istream& in,
        std::ostream& out, std::ostream& err);

}  // namespace ludolab::cli
