#pragma once

#include <cstdint>

#include "ludolab/core/any_game.hpp"

namespace ludolab {

/// The same count as the game's own perft. The threads share out the positions a few plies down.
std::uint64_t parallel_perft(const AnyGame& game, const AnyState& state, int depth, LastPly last,
                             int threads);

}  // namespace ludolab
