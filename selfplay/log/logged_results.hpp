#pragma once

#include <span>

#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/stats/results_table.hpp"

namespace ludolab {

/// Pools the results of tournaments of one game. Agents with the same name, spec and files are one
/// player.
Results logged_results(LogReader& log, std::span<const LoggedRun> runs);

}  // namespace ludolab
