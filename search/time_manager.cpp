#include "ludolab/search/time_manager.hpp"

#include <algorithm>

namespace ludolab {

TimeManager::TimeManager(const Limits& limits)
    : limits_(limits), allotment_(limits.clocks.front().allotment()) {
  limits_.time = std::min(limits.time.value_or(Seconds::max()), limits.clocks.front().longest());
  limits_.clocks.clear();
}

bool TimeManager::is_enough(AnyMove best, double score, Seconds spent) {
  // The next depth takes about as long as all before it.
  constexpr double kCalmShare = 0.65;
  constexpr double kAlarmingFall = 0.04;
  if (best_) {
    unrest_ = unrest_ / 2 + (best == best_ ? 0 : 1) +
              std::clamp((score_ - score) / kAlarmingFall, 0.0, 1.0) / 2;
  }
  best_ = best;
  score_ = score;
  return spent >= allotment_ * kCalmShare * (1 + unrest_);
}

}  // namespace ludolab
