#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/line.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab::engines {

// Protocols score in centipawns or discs, and ludolab in expected results. A centipawn counts as
// one Elo point.

inline constexpr double kCentipawnsInADisc = 25;
inline constexpr double kCentipawnsInLogOdds = 400 / std::numbers::ln10;
/// Beyond this, the log's six decimals could not tell a guess from a mate.
inline constexpr double kMostCentipawns = 2400;

inline double from_centipawns(double centipawns) {
  return logistic(std::clamp(centipawns, -kMostCentipawns, kMostCentipawns) / kCentipawnsInLogOdds);
}

inline int to_centipawns(double score) {
  return static_cast<int>(std::lround(
      std::clamp(logit(score) * kCentipawnsInLogOdds, -kMostCentipawns, kMostCentipawns)));
}

/// If the variation is a proven result and goes to the end: the winner's moves in it, negative if
/// the mover loses.
inline std::optional<int> moves_to_mate(Line line, const Variation<AnyMove>& variation) {
  if (variation.score != 0 && variation.score != 1) {
    return std::nullopt;
  }
  const Seat mover = line.to_move();
  int own_moves = 0;
  for (const AnyMove move : variation.moves) {
    own_moves += line.to_move() == mover ? 1 : 0;
    line.play(move);
  }
  if (line.to_move() != kNobody) {
    return std::nullopt;
  }
  return variation.score == 1 ? own_moves : -own_moves;
}

}  // namespace ludolab::engines
