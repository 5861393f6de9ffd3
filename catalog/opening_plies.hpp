#pragma once

#include "ludolab/core/any_game.hpp"

namespace ludolab {

/// Halves `plies` until random games last longer than that.
int opening_plies_within(const AnyGame& game, int plies);

/// The whole rounds of random plies that give about 100,000 openings, if games last so long.
int opening_plies_for_variety(const AnyGame& game);

}  // namespace ludolab
