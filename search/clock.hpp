#pragma once

#include <string_view>

#include "ludolab/core/options.hpp"

namespace ludolab {

/// `[MOVES/]TIME[+INCREMENT]`, as in 10+0.1 or 40/1:30.
struct TimeControl {
  int moves = 0;  ///< in a period, after which `time` is added again; 0 for the whole game
  Seconds time{};
  Seconds increment{};

  /// Throws an InputError that names what is wrong.
  static TimeControl parse(std::string_view text);
};

/// One seat's clock in a game.
class Clock {
 public:
  explicit Clock(const TimeControl& control) : control_(control), left_(control.time) {}

  [[nodiscard]] const TimeControl& control() const { return control_; }
  /// Below zero while the seat lives on the referee's margin.
  [[nodiscard]] Seconds left() const { return left_; }
  /// Until the period ends, with the move that is due; 0 without periods.
  [[nodiscard]] int moves_to_go() const {
    return control_.moves == 0 ? 0 : control_.moves - moves_ % control_.moves;
  }

  /// Ends a move that took `spent`.
  void punch(Seconds spent);
  /// Counts an opening's move towards the period, as engines do. It costs and earns nothing.
  void count_move() { ++moves_; }
  /// For a clock that somebody else keeps.
  void set_left(Seconds left) { left_ = left; }

  /// What a search should take for this move.
  [[nodiscard]] Seconds allotment() const;
  /// The most that it should take for a hard one.
  [[nodiscard]] Seconds longest() const;

 private:
  [[nodiscard]] Seconds usable() const;

  TimeControl control_;
  Seconds left_;
  int moves_ = 0;
};

}  // namespace ludolab
