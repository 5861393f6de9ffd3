#pragma once

#include <array>
#include <chrono>

#include "ludolab/core/game.hpp"

namespace ludolab {

/// Reads the time before and after each move of one game.
///
/// A reading takes longer than a random move. So if a seat's last move would have rounded to 0
/// microseconds even with the referee's work before it, its next is timed from the end of the move
/// before.
class MoveTimer {
 public:
  using Time = std::chrono::steady_clock::time_point;

  [[nodiscard]] Time start(Seat seat) const {
    return is_instant_[seat] ? last_stop_ : std::chrono::steady_clock::now();
  }

  Time stop(Seat seat) {
    const Time now = std::chrono::steady_clock::now();
    is_instant_[seat] = now - last_stop_ < std::chrono::nanoseconds(500);
    return last_stop_ = now;
  }

 private:
  Time last_stop_;
  std::array<bool, kMaxSeats> is_instant_{};
};

}  // namespace ludolab
