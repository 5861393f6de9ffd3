#pragma once

#include <functional>
#include <span>
#include <string>

#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/stats/results_table.hpp"

namespace ludolab {

/// Pools the results of tournaments and imports of one game. Agents with the same name, spec and
/// files are one player, and so are those that `aliases` join. An imported name is the agent of
/// that name, if there is just one. `warn` is told of each name that stands for several players.
Results logged_results(LogReader& log, std::span<const LoggedRun> runs,
                       std::span<const std::string> aliases,
                       const std::function<void(const std::string&)>& warn);

}  // namespace ludolab
