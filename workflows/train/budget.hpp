#pragma once

#include <cstdint>
#include <optional>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/options.hpp"

namespace ludolab {

/// The effort of one round of a network's training.
struct RoundBudget {
  std::int64_t games;  ///< of self-play
  std::int64_t nodes;  ///< for a move

  [[nodiscard]] double effort() const { return static_cast<double>(games * nodes); }
};

/// What a training with a time limit knows of its speed.
struct TrainingClock {
  Seconds total;
  Seconds left;
  Seconds largest_round;
};

/// The first round's budget, whose nodes are enough to try every move of a position.
RoundBudget first_budget(const AnyGame& game);

/// Chooses the next round's budget. Rounds grow geometrically, since a better network needs more
/// and better games to improve on it. With a clock, small rounds are skipped, and the last one is
/// sized to end in time. Returns nothing if the time left is too short for a useful round.
/// The nodes grow from `least_nodes`, or without it stay as they are.
std::optional<RoundBudget> next_budget(RoundBudget largest,
                                       const std::optional<TrainingClock>& clock,
                                       std::optional<std::int64_t> least_nodes);

}  // namespace ludolab
