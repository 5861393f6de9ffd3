#pragma once

#include "ludolab/engines/trial.hpp"

namespace ludolab::engines {

/// Finds the coordinates in which the engine makes a legal first move, and returns the last trial.
/// Throws an InputError if it moves, but legally in none.
Trial find_coordinates(Session& session);

/// Finds the form in which the engine reads positions, if any.
void find_position_form(Session& session);

/// Finds whether the engine sees a draw after fewer quiet plies than the game's rules allow.
void find_quiet_ply_limit(Session& session);

}  // namespace ludolab::engines
