#pragma once

#include <span>
#include <string>

#include "ludolab/selfplay/log/run_record.hpp"

namespace ludolab {

/// Says how ludolab, and the run's first `players.size()` players, have changed since the run
/// began. The text is empty if nothing has.
std::string changes_since(const LoggedRun& run, std::span<const Player> players);

}  // namespace ludolab
