#pragma once

#include <cstdint>

#include "ludolab/core/game.hpp"
#include "ludolab/core/move_code.hpp"

namespace ludolab::rl {

struct Edge {
  AnyMove move;
  /// A probability. Until its node's first selection it is a logit, since most nodes stay leaves.
  float prior = 0;
  std::uint32_t child = 0;  ///< 0 until it is visited
  std::uint32_t visits = 0;
  float value_sum = 0;  ///< for the seat that chooses it

  [[nodiscard]] float q() const { return value_sum / static_cast<float>(visits); }
};

/// A seat's visited edges come first, and then the unvisited one with the highest prior. Selection
/// need not look at the others, since all unvisited edges have the same value.
struct Node {
  std::uint32_t first_edge = 0;
  std::uint32_t edges = 0;
  std::uint32_t visited_edges = 0;
  std::uint32_t visits = 0;  ///< the sum of its edges' visits
  float value = 0;           ///< the network's, for the mover
  std::int8_t mover = 0;     ///< kChance also for a forced move, which needs no evaluation
  std::uint8_t winners = 0;  ///< if the game is over
};

}  // namespace ludolab::rl
