#pragma once

#include <optional>

#include "ludolab/engines/capabilities.hpp"
#include "ludolab/search/limits.hpp"

namespace ludolab::engines {

/// Returns the time after which the engine is told to stop, if it cannot keep to the limits' time
/// by itself.
std::optional<Seconds> time_to_stop(const Limits& limits, const LimitSupport& support);

/// Throws an InputError that names a limit which the engine cannot be told.
void check_limits_can_be_told(const Limits& limits, const LimitSupport& support);

/// The end of a message that refuses a time.
inline constexpr std::string_view kAdviceWithoutTime =
    "leave out its time, and in a match with --tc give it tc=inf";

}  // namespace ludolab::engines
