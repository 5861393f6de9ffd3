#pragma once

#include <chrono>
#include <optional>

#include "ludolab/core/move_code.hpp"
#include "ludolab/search/limits.hpp"

namespace ludolab {

/// Spends a clock unevenly on a search that deepens: it begins no depth that it could hardly
/// finish, and takes longer while the best move changes or its score falls.
class TimeManager {
 public:
  /// The limits must have a clock.
  explicit TimeManager(const Limits& limits);

  /// With the longest that this move may take, in place of the clock.
  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// Hears what a depth has found, and says whether to stop there.
  bool should_stop(AnyMove best, double score, Seconds spent);

 private:
  Limits limits_;
  Seconds allotment_;
  std::optional<AnyMove> best_;
  double score_ = 0;
  double instability_ = 0;
};

}  // namespace ludolab
