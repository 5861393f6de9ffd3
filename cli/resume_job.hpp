#pragma once

#include <optional>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/conduct.hpp"

namespace ludolab::cli {

/// Runs the command that a job's run belongs to once more. It reads its inputs where it did before,
/// and writes beside the log, wherever that is now.
void resume_job(const Context& context, const LoggedRun& run, const RunFiles& files,
                std::optional<int> threads, bool force);

}  // namespace ludolab::cli
