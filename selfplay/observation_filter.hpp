#pragma once

#include <memory>

#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

enum class Observation {
  kView,   ///< the position and the moves so far, as its seat sees them
  kSample  ///< one full position that fits the view, and no moves
};

/// Keeps the other seats' secrets from all the agents of a player, if the game has any.
void filter_observations(Player& player, std::shared_ptr<const AnyGame> game, Observation sight);

}  // namespace ludolab
