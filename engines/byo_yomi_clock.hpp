#pragma once

#include <algorithm>

#include "ludolab/search/clock.hpp"

namespace ludolab::engines {

/// GTP's clock: a main time, and then Canadian byo-yomi, in which each period has a number of moves
/// and its unused time is lost.
class ByoYomiClock {
 public:
  ByoYomiClock() = default;
  ByoYomiClock(Seconds main, Seconds period, int moves)
      : period_(period), period_moves_(moves), left_(main) {
    end_main_time_if_spent();
  }

  /// Takes the host's reading. `moves_to_go` is 0 in the main time.
  void set(Seconds left, int moves_to_go) {
    left_ = left;
    moves_to_go_ = moves_to_go;
    end_main_time_if_spent();
  }

  void end_move(Seconds spent) {
    left_ -= spent;
    const bool overran = left_ < Seconds(0);
    if (moves_to_go_ == 0) {
      end_main_time_if_spent();
      if (!overran) {
        return;
      }
    }
    if (moves_to_go_ > 0 && --moves_to_go_ == 0) {
      left_ = period_;
      moves_to_go_ = period_moves_;
    }
  }

  /// Returns the clock by which to plan the next move. In the main time, a move's share of a period
  /// is always there too, like an increment.
  [[nodiscard]] Clock for_search() const {
    const Seconds left = std::max(left_, Seconds(0));
    if (moves_to_go_ > 0 || period_moves_ == 0) {
      return Clock({moves_to_go_, left});
    }
    return Clock({0, left + period_ / period_moves_, period_ / period_moves_});
  }

 private:
  void end_main_time_if_spent() {
    if (moves_to_go_ == 0 && left_ <= Seconds(0) && period_moves_ > 0) {
      left_ += period_;
      moves_to_go_ = period_moves_;
    }
  }

  Seconds period_{};
  int period_moves_ = 0;
  Seconds left_{};
  int moves_to_go_ = 0;
};

}  // namespace ludolab::engines
