#pragma once

#include "ludolab/core/games/composed/program.hpp"

namespace ludolab::composed {

/// 1 for a set of the seat's own pieces, -1 for one without any, and 0 for a mixed one.
int side_of(const CompiledRules& rules, const Node& cells, Seat seat);

/// Whether the endings reward having more, as 1, or less, as -1, which misère games do.
struct Polarity {
  int material = 1;
  int score = 1;
};

Polarity polarity_of(const CompiledRules& rules, Seat seat);

}  // namespace ludolab::composed
