#pragma once

#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/game_record.hpp"

namespace ludolab {

/// A logged game's states: the one before each ply, and the last.
struct Replay {
  Replay(const AnyGame& game, const GameRecord& record);

  std::vector<AnyState> states;
  std::vector<AnyMove> moves;
};

}  // namespace ludolab
