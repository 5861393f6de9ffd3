#pragma once

#include <optional>

#include "ludolab/cli/bench/results.hpp"
#include "ludolab/cli/command.hpp"

namespace ludolab::cli {

/// Prints the speeds and, if there are `saved` ones, what has changed.
void print_bench(const Context& context, const BenchResults& results,
                 const std::optional<BenchResults>& saved);

}  // namespace ludolab::cli
