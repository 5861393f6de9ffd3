#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/selfplay/log/run_record.hpp"

namespace ludolab::lab {

/// Warnings that an agent's weights or options are not the same in all of a game's variants, since
/// defaults depend on the rules. Each names the first such agent. Different games get none.
std::vector<std::string> unlike_agents(std::span<const LoggedRun> runs);

/// The same as sentences for a reader of the results, or nothing.
std::string unlike_agents_note(std::span<const LoggedRun> runs);

}  // namespace ludolab::lab
