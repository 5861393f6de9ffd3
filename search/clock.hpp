#pragma once

#include <string_view>

#include "ludolab/core/options.hpp"

namespace ludolab {

/// Stands for no clock, where a time control could be given.
inline constexpr std::string_view kNoClock = "inf";

/// `[MOVES/]TIME[+INCREMENT]`, as in 10+0.1 or 40/1:30.
struct TimeControl {
  int moves = 0;  ///< in a period, after which `time` is added again; 0 for the whole game
  Seconds time{};
  Seconds increment{};

  /// With a time of 0, the clock starts with one increment. Throws an InputError that names what is
  /// wrong.
  static TimeControl parse(std::string_view text);
};

/// One seat's clock in a game.
class Clock {
 public:
  /// What a clock is shared between where the length of the game is unknown.
  static constexpr int kExpectedMovesLeft = 25;

  explicit Clock(const TimeControl& control) : control_(control), left_(control.time) {}

  [[nodiscard]] const TimeControl& control() const { return control_; }
  /// The time left, which is negative if the seat has overrun within the referee's margin.
  [[nodiscard]] Seconds left() const { return left_; }
  /// The moves left in the period, including the next one, or 0 if there are no periods.
  [[nodiscard]] int moves_to_go() const {
    return control_.moves == 0 ? 0 : control_.moves - moves_ % control_.moves;
  }

  /// Charges a move's time, and adds the increment and any new period's time.
  void end_move(Seconds spent);
  /// Counts an opening move towards the period, as engines do, without changing the time left.
  void count_move() { ++moves_; }
  /// Sets the time of a clock that another program keeps.
  void set_left(Seconds left) { left_ = left; }

  /// The time that a search should take for this move, if the clock must last for that many.
  [[nodiscard]] Seconds optimum_time(int moves_left = kExpectedMovesLeft) const;
  /// The most time that a search should take for a difficult move.
  [[nodiscard]] Seconds maximum_time(int moves_left = kExpectedMovesLeft) const;

 private:
  [[nodiscard]] Seconds usable() const;

  TimeControl control_;
  Seconds left_;
  int moves_ = 0;
};

}  // namespace ludolab
