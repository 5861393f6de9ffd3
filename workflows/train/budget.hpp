#pragma once

#include <cstdint>
#include <optional>

#include "ludolab/core/options.hpp"

namespace ludolab {

/// The effort of one round of a network's training.
struct RoundBudget {
  std::int64_t games = 400;  ///< of self-play
  std::int64_t nodes = 300;  ///< for a move

  [[nodiscard]] double effort() const { return static_cast<double>(games * nodes); }
};

/// What a training with a time limit knows of its speed.
struct TrainingClock {
  Seconds total;
  Seconds left;
  Seconds largest_round;
};

/// Chooses the next round's budget. Rounds grow geometrically, since a better network needs more
/// and better games to improve on it. With a clock, small rounds are skipped, and the last one is
/// sized to end in time. Returns nothing if the time left is too short for a useful round.
std::optional<RoundBudget> next_budget(RoundBudget largest,
                                       const std::optional<TrainingClock>& clock,
                                       bool nodes_may_grow);

}  // namespace ludolab
