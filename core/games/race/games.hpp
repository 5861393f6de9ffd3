#pragma once

#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

// The built-in races' boards and pieces. The caller sets the limit and any optional rules.

struct HalmaBoard {
  int players = 2;
  int size = 16;
  int pieces = 19;
};

/// Throws an InputError if the camps would overlap.
Rules halma_rules(const HalmaBoard& board, Jump jump);

/// Throws an InputError for 15 pieces with more than two players.
Rules chinese_checkers_rules(int players, int pieces, Jump jump);
Rules baraonda_rules(Jump jump);
Rules salta_rules(int handicap);
Rules chelma_rules(int deadline);

}  // namespace ludolab::race
