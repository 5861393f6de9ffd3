#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/playout.hpp"

namespace ludolab {

/// Draws random openings that lead to different positions. When none is left, it starts over.
class Openings {
 public:
  /// Throws an InputError if random play ends the game within `plies`.
  Openings(const AnyGame& game, int plies, std::uint64_t seed);

  /// Rounds must be asked for in order, since each opening depends on those before it.
  const std::vector<AnyMove>& of_round(std::int64_t round);

 private:
  bool draw_new();

  const AnyGame& game_;
  RandomPlay<AnyGame> play_;
  int plies_;
  std::uint64_t seed_;
  std::int64_t round_ = 0;
  std::vector<AnyMove> opening_;
  std::unordered_set<std::uint64_t> used_;
};

}  // namespace ludolab
