#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "ludolab/core/bits.hpp"
#include "ludolab/core/games/tab/state.hpp"

namespace ludolab::tab {

struct Rules {
  int columns = 9;
  int rows = 4;
  bool reenter = false;
  bool pool = false;
  bool invade_only_if_occupied = false;
};

/// Bounds the moves: a stack has two routes at a fork, for each of five throws and for a split. One
/// more is the pass.
constexpr std::size_t most_moves(int stacks) { return stacks * 2 * (kThrows + 1) + 1; }

/// Generates the moves and the threats of the pieces along the track.
class MoveGenerator {
 public:
  explicit MoveGenerator(const Rules& rules) : rules_(rules), track_(rules.columns, rules.rows) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Track& track() const { return track_; }

  /// The stack on a cell of `seat`'s view, whoever owns it.
  [[nodiscard]] Stack stack_at(const State& state, Seat seat, int cell) const {
    return state.stacks[track_.view(seat, cell)];
  }

  /// Writes the legal moves for the throws in hand, and returns their end.
  Move* piece_moves(const State& state, Move* out) const {
    const Seat seat = state.side;
    bool may_pass = true;
    for (std::uint8_t sticks = 0; sticks < kThrows; ++sticks) {
      if (state.unspent[sticks] == 0) {
        continue;
      }
      for_each_route(state, seat, kThrowSteps[sticks], [&](int from, int to) {
        const Stack stack = stack_at(state, seat, from);
        const bool may_split = stack.height > 1 && kThrowSteps[sticks] == 1;
        Move move{Move::Kind::kWhole, sticks, track_.view(seat, from), track_.view(seat, to)};
        *out++ = move;
        if (may_split) {
          move.kind = Move::Kind::kSplit;
          *out++ = move;
        }
        may_pass = may_pass && !may_split && reduces(stack, from, to);
      });
    }
    if (may_pass) {
      *out++ = {Move::Kind::kPass, 0, 0, 0};
    }
    return out;
  }

  /// Calls `visit(from, to)`, in `seat`'s view, for each of its routes of `steps` cells.
  template <class Visit>
  void for_each_route(const State& state, Seat seat, int steps, Visit&& visit) const {
    const Side& side = state.sides[seat];
    const auto land = [&](int from, int to) {
      if (row_of(to) != 0 || (side.unconverted & bit_of(to)) == 0) {
        visit(from, to);
      }
    };
    for (int row = 0; row < rules_.rows; ++row) {
      const RowBits movers = movers_in(side, row, steps);
      const RowBits staying = movers & (track_.full_row() >> steps);
      for_each_bit(staying,
                   [&](int step) { land(cell_at(row, step), cell_at(row, step + steps)); });
      for_each_bit(movers ^ staying, [&](int step) {
        const int from = cell_at(row, step);
        for_each_bit(rows_after(state, seat, from),
                     [&](int next) { land(from, cell_at(next, step + steps - rules_.columns)); });
      });
    }
  }

  /// Calls `visit(steps, to)`, in `seat`'s view, for each of its routes to an enemy stack that is
  /// up to seven cells ahead.
  template <class Visit>
  void for_each_threat(const State& state, Seat seat, Visit&& visit) const {
    const Side& side = state.sides[seat];
    std::array<std::uint64_t, kMaxRows> enemies{};
    for (int row = 0; row < rules_.rows; ++row) {
      enemies[rules_.rows - 1 - row] = track_.facing(occupied(state.sides[1 - seat], row));
    }
    for (int row = 0; row < rules_.rows; ++row) {
      for_each_bit(movers_in(side, row, 1), [&](int step) {
        const int from = cell_at(row, step);
        const std::uint64_t range = (side.converted[row] & bit_of(from)) != 0 ? 0xfe : 2;
        for_each_bit((enemies[row] >> step) & range,
                     [&](int steps) { visit(steps, from + steps); });
        const int to_the_end = rules_.columns - step;
        for_each_bit(rows_after(state, seat, from), [&](int next) {
          for_each_bit((enemies[next] << to_the_end) & range,
                       [&](int steps) { visit(steps, cell_at(next, steps - to_the_end)); });
        });
      });
    }
  }

  /// Returns the stacks of a row that may move `steps` cells.
  [[nodiscard]] RowBits movers_in(const Side& side, int row, int steps) const {
    const RowBits converting = row == 0 && steps == 1 ? std::bit_floor(side.unconverted) : 0;
    return row == rules_.rows - 1 && occupied(side, 0) != 0 ? 0 : side.converted[row] | converting;
  }

  /// Returns a bit for each row into which the stack on `from` may turn at the end of its own.
  [[nodiscard]] unsigned rows_after(const State& state, Seat seat, int from) const {
    constexpr unsigned kHome = 1;
    const int row = row_of(from);
    const int base = rules_.rows - 1;
    if (row == 0 || row == base) {
      return 1U << (row == 0 ? 1 : base - 1);
    }
    const unsigned reentry = row == 1 && rules_.reenter ? kHome : 0;
    if (row + 1 < base) {
      return (1U << (row + 1)) | reentry;
    }
    const bool may_invade =
        stack_at(state, seat, from).reach < rules_.rows &&
        (!rules_.invade_only_if_occupied || occupied(state.sides[1 - seat], 0) != 0);
    const unsigned invasion = may_invade ? 1U << base : 0;
    const unsigned turn_back = rules_.rows == 4 || !may_invade ? 1U << (row - 1) : 0;
    return invasion | turn_back | reentry;
  }

 private:
  Rules rules_;
  Track track_;
};

}  // namespace ludolab::tab
