#include "ludolab/search/time_manager.hpp"

#include <algorithm>

namespace ludolab {

TimeManager::TimeManager(const Limits& limits, int moves_left)
    : limits_(limits), optimum_time_(limits.clocks.front().optimum_time(moves_left)) {
  limits_.time = std::min(limits.time.value_or(Seconds::max()),
                          limits.clocks.front().maximum_time(moves_left));
  limits_.clocks.clear();
}

bool TimeManager::should_stop(AnyMove best, double score, Seconds spent) {
  // The next depth takes about as long as all before it.
  constexpr double kStableShare = 0.65;
  constexpr double kLargeScoreDrop = 0.04;
  if (best_) {
    instability_ = instability_ / 2 + (best == best_ ? 0 : 1) +
                   std::clamp((score_ - score) / kLargeScoreDrop, 0.0, 1.0) / 2;
  }
  best_ = best;
  score_ = score;
  return spent >= optimum_time_ * kStableShare * (1 + instability_);
}

}  // namespace ludolab
