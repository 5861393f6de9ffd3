#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "ludolab/core/games/race/closest_goal.hpp"
#include "ludolab/core/games/race/compiled_rules.hpp"

namespace ludolab::race {

enum class Ending : std::uint8_t { kNone, kGoal, kHandicap, kDeadline, kLimit };

struct Verdict {
  Ending ending = Ending::kNone;
  std::uint8_t winners = 0;

  static Verdict win(Seat seat, Ending ending) { return {ending, Outcome::win(seat, "").winners}; }

  [[nodiscard]] Outcome outcome() const {
    constexpr std::array<std::string_view, 5> kReasons = {"", "goal reached", "handicap",
                                                          "deadline", "move limit"};
    return {winners, kReasons[static_cast<std::size_t>(ending)]};
  }
};

/// Decides whether a move has ended a race, and how.
template <int kBits>
class EndConditions {
 public:
  explicit EndConditions(const CompiledRules<kBits>& compiled) : closest_(compiled) {}

  /// `plies` includes the move that `mover` has just made.
  [[nodiscard, gnu::always_inline]] Verdict after_move(const CompiledRules<kBits>& compiled,
                                                       const Position<kBits>& position, Seat mover,
                                                       int plies) const {
    const Rules& rules = compiled.rules();
    if (const Seat seat = arrived_seat(compiled, position, mover); seat != kNobody) {
      const bool overtaken = rules.handicap && moves_behind(compiled, position, 1 - seat) <= 0;
      return overtaken ? Verdict::win(1 - seat, Ending::kHandicap)
                       : Verdict::win(seat, Ending::kGoal);
    }
    if (rules.deadline && plies > (*rules.deadline - 1) * rules.seats + mover &&
        position.owned[mover].meets(compiled.camps(mover).home)) {
      return {Ending::kDeadline, Outcome::loss(mover, rules.seats, "").winners};
    }
    if (plies != rules.limit * rules.seats) {
      return {};
    }
    return at_the_limit(compiled, position);
  }

 private:
  static Verdict at_the_limit(const CompiledRules<kBits>& compiled,
                              const Position<kBits>& position) {
    // Seat 0 pays one move for having started.
    const int lag = compiled.rules().handicap ? moves_behind(compiled, position, 0) + 1 -
                                                    moves_behind(compiled, position, 1)
                                              : 0;
    return lag == 0 ? Verdict{Ending::kLimit} : Verdict::win(lag < 0 ? 0 : 1, Ending::kLimit);
  }

  [[nodiscard]] Seat arrived_seat(const CompiledRules<kBits>& compiled,
                                  const Position<kBits>& position, Seat mover) const {
    const Rules& rules = compiled.rules();
    if (rules.goal != Goal::kFilled) {
      const bool won =
          position.arrived[mover] >=
              rules.arrivals_to_win.value_or(compiled.pieces(mover).size()) ||
          (rules.goal == Goal::kClosest && closest_.reached(compiled, position, mover));
      return won ? mover : kNobody;
    }
    Seat seat = mover;
    do {
      const auto& [home, target] = compiled.camps(seat);
      if (target.within(position.occupied) && position.arrived[seat] > 0 &&
          !position.owned[seat].meets(home)) {
        return seat;
      }
      seat = compiled.next_seat(seat);
    } while (seat != mover);
    return kNobody;
  }

  /// Returns the steps that a seat's pieces would need on an empty board, less its handicap credit.
  static int moves_behind(const CompiledRules<kBits>& compiled, const Position<kBits>& position,
                          Seat seat) {
    const Rules& rules = compiled.rules();
    const int handicap = rules.handicap.value_or(0);
    int need = -std::max(seat == 0 ? -handicap : handicap, 0);
    for (const auto& piece : compiled.pieces(seat)) {
      const Point point = rules.grid.point_of(position.cell_of[piece.index]);
      const auto steps_to = [&](Point goal) { return rules.grid.steps_between(point, goal); };
      need += steps_to(std::ranges::min(rules.armies[piece.army].target, {}, steps_to));
    }
    return need;
  }

  ClosestGoal<kBits> closest_;
};

}  // namespace ludolab::race
