#pragma once

#include <cstdint>

#include "ludolab/core/any_game.hpp"

namespace ludolab {

/// Perft on several threads, which divide the positions a few plies below the root between them.
std::uint64_t parallel_perft(const AnyGame& game, const AnyState& state, int depth, LastPly last,
                             int threads);

}  // namespace ludolab
