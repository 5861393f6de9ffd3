#pragma once

#include <memory>

#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

enum class Observation {
  kView,   ///< the position and the moves so far, as its seat sees them
  kSample  ///< one determinization of the view, without the moves so far
};

/// Wraps a player's agents so that they cannot see the other seats' hidden information. It does
/// nothing in a game without secrets.
void filter_observations(Player& player, std::shared_ptr<const AnyGame> game,
                         Observation observation);

}  // namespace ludolab
