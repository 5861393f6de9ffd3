#pragma once

#include "ludolab/cli/command.hpp"
#include "ludolab/workflows/fit/fit_options.hpp"

namespace ludolab::cli {

/// The flags that `tune` and `train` share.
Flags fit_flags(FitOptions& options);

/// Throws an InputError for flags that cannot go together.
void check_fit_flags(const FitOptions& options);

}  // namespace ludolab::cli
