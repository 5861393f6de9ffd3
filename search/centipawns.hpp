#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/move_code.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab::engines {

// Protocols score in centipawns or discs, and ludolab in expected results. A centipawn counts as
// one Elo point.

inline constexpr double kCentipawnsInADisc = 25;
inline constexpr double kCentipawnsInLogOdds = 400 / std::numbers::ln10;
/// Beyond this, the log's six decimals could not tell an evaluation from a mate.
inline constexpr double kMostCentipawns = 2400;

/// XBoard's score for a mate, to which the moves are added.
inline constexpr int kXboardMate = 100'000;

inline double from_centipawns(double centipawns) {
  return logistic(std::clamp(centipawns, -kMostCentipawns, kMostCentipawns) / kCentipawnsInLogOdds);
}

inline int to_centipawns(double score) {
  return static_cast<int>(std::lround(
      std::clamp(logit(score) * kCentipawnsInLogOdds, -kMostCentipawns, kMostCentipawns)));
}

/// The inverse of `moves_to_mate`.
inline int plies_to_mate(std::int64_t moves, int seats) {
  const int whole = static_cast<int>(std::clamp<std::int64_t>(moves, -kXboardMate, kXboardMate));
  return whole > 0 ? (whole - 1) * seats + 1 : -whole * seats;
}

/// The number of the mover's moves to a proven win, or its negative for a proven loss.
inline std::optional<int> moves_to_mate(const Variation<AnyMove>& variation, int seats) {
  if (!variation.plies_to_end) {
    return std::nullopt;
  }
  const int moves = (*variation.plies_to_end + seats - 1) / seats;
  return variation.score > 0 ? moves : -moves;
}

}  // namespace ludolab::engines
