#pragma once

#include <vector>

#include "ludolab/core/games/tab/move_generator.hpp"
#include "ludolab/core/notation.hpp"

namespace ludolab::tab {

/// One step along a track, in the board's own coordinates.
struct Arrow {
  Point from;
  Point to;

  friend bool operator==(Arrow, Arrow) = default;
};

/// Returns each step of `seat`'s track that is open in this position to a stack of some reach.
std::vector<Arrow> track_arrows(const MoveGenerator& generator, State state, Seat seat);

}  // namespace ludolab::tab
