#pragma once

#include <optional>
#include <string>

#include "ludolab/engines/trial.hpp"

// `warm_up` is the time that the engine may need for its first search, beyond that search's limits.

namespace ludolab::engines {

/// Finds whether the engine drops a time that comes with another limit, and so must be stopped.
void stop_if_time_is_dropped(EngineAgent& agent, const Limits& limits, Seconds warm_up);

/// Tries each of the limits while the others are too large to end the search. Throws an InputError
/// if the engine ignores one.
void check_limits_are_kept(EngineAgent& agent, const Limits& limits, Seconds warm_up);

/// Returns a warning if a time is the only limit, and the engine leaves nearly all of it unused.
std::optional<std::string> warning_of_unused_time(EngineAgent& agent, const Limits& limits,
                                                  Seconds warm_up);

}  // namespace ludolab::engines
