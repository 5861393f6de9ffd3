#pragma once

#include <chrono>
#include <optional>

#include "ludolab/core/move_code.hpp"
#include "ludolab/search/limits.hpp"

namespace ludolab {

/// Time management for iterative deepening. It starts no iteration that is unlikely to finish, and
/// allows more time while the best move changes or its score falls.
class TimeManager {
 public:
  /// The limits must have a clock, which is shared between `moves_left` moves.
  explicit TimeManager(const Limits& limits, int moves_left = Clock::kExpectedMovesLeft);

  /// The limits to search with: the clock is replaced by this move's maximum time.
  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// Takes the result of an iteration, and returns whether the search should stop.
  bool should_stop(AnyMove best, double score, Seconds spent);

 private:
  Limits limits_;
  Seconds optimum_time_;
  std::optional<AnyMove> best_;
  double score_ = 0;
  double instability_ = 0;
};

}  // namespace ludolab
