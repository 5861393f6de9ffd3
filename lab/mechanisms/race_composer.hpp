#pragma once

#include <optional>

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/lab/mechanisms/mechanisms.hpp"

namespace ludolab::lab {

/// Changes a plain race so that it has these mechanisms, if a race can.
std::optional<race::Rules> compose_race(const Mechanisms& combination);

}  // namespace ludolab::lab
