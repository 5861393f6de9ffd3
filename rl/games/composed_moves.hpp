#pragma once

#include <vector>

#include "ludolab/core/games/composed/program.hpp"
#include "ludolab/rl/scheme.hpp"

namespace ludolab::composed {

/// Lists a superset of a mover's moves in any position. Moves that are written alike share a route.
std::vector<rl::PossibleMove> possible_moves(const CompiledRules& rules, Seat mover);

/// Whether a chain of captures may need a number, because another has the same two ends.
bool may_number_chains(const CompiledRules& rules);

}  // namespace ludolab::composed
