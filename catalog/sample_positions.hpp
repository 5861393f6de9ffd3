#pragma once

#include <cstdint>
#include <vector>

#include "ludolab/core/line.hpp"
#include "ludolab/core/playout.hpp"

namespace ludolab {

/// Returns up to `count` positions of one random game, at least `spacing` plies apart, in which a
/// seat has a choice of moves.
inline std::vector<Line> sample_positions(const AnyGame& game, std::uint64_t seed = 0,
                                          int count = 8, int spacing = 6) {
  Random random(seed);
  RandomPlay<AnyGame> play(game);
  std::vector<Line> lines;
  Line line(game);
  for (int waited = 0;
       line.to_move() != kNobody && std::ssize(lines) < count && waited < kMaxPlayoutPlies;
       ++waited) {
    if (waited >= spacing && line.to_move() != kChance &&
        game.legal_moves(line.state()).size() > 1) {
      lines.push_back(line);
      waited = 0;
    }
    line.play(play.draw(line.state(), random));
  }
  return lines;
}

}  // namespace ludolab
