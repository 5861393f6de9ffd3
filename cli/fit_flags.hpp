#pragma once

#include "ludolab/cli/command.hpp"
#include "ludolab/workflows/fit/fit_options.hpp"

namespace ludolab::cli {

/// The flags that `tune` and `train` share.
Flags fit_flags(FitOptions& options);

}  // namespace ludolab::cli
