#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/workflows/match/match.hpp"

namespace ludolab {

/// Parses [AGENT,...:]OPTION=A,B,...
MatchConfig::Sweep parse_sweep(std::string_view text);

/// Returns the specs of a tournament's players, among which a swept agent has one for each point of
/// its grid. Records in `run` the sweeps, and the challengers of a gauntlet.
std::vector<std::string> enter_agents(const MatchConfig& config, RunRecord& run);

/// Returns the flag to use instead, if a swept or varied option belongs to the game or to another
/// agent than the one that was given it. This is advice for a configuration that has been refused.
std::string misplaced_option(const MatchConfig& config, const Registry& registry);

}  // namespace ludolab
