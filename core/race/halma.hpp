#pragma once

#include "ludolab/core/race/rules.hpp"

namespace ludolab::race {

struct HalmaBoard {
  int players = 2;
  int size = 16;
  int pieces = 19;
};

/// Halma's board, camps and pieces; the caller sets the goal and the limit.
/// Throws an InputError if the camps would overlap.
Rules halma_rules(const HalmaBoard& board, Jump jump);

}  // namespace ludolab::race
