#pragma once

#include <array>
#include <cstdint>

#include "ludolab/core/games/tab/throws.hpp"
#include "ludolab/core/games/tab/track.hpp"

namespace ludolab::tab {

/// The pieces on one cell. The reach is the highest row, from 1, where they have ended a move.
struct Stack {
  std::uint8_t height : 5;
  std::uint8_t reach : 3;

  static Stack of(int height, int reach) {
    return {static_cast<std::uint8_t>(height), static_cast<std::uint8_t>(reach)};
  }
};

struct Move {
  enum class Kind : std::uint8_t { kThrow, kWhole, kSplit, kPass };

  Kind kind;
  std::uint8_t sticks;  ///< the throw that falls or is spent, as an index
  std::uint8_t from;    ///< cells are in seat 0's view
  std::uint8_t to;

  friend bool operator==(Move, Move) = default;
};

/// One seat's pieces: a bitboard of four 32-bit rows, in that seat's own view.
struct Side {
  std::array<RowBits, kMaxRows> converted{};
  RowBits unconverted = 0;
  int pieces = 0;
};

struct State {
  std::array<Stack, kCells> stacks{};  ///< in seat 0's view
  std::array<Side, 2> sides{};
  std::array<std::uint32_t, kThrows> unspent{};  ///< how many of each throw
  Seat side = 0;
  bool throwing = true;
  std::uint64_t board_hash = 0;  ///< a Zobrist hash, updated incrementally
};

inline RowBits occupied(const Side& side, int row) {
  return side.converted[row] | (row == 0 ? side.unconverted : 0);
}

/// Whether `seat` has pieces on a cell of its own view.
inline bool holds(const State& state, Seat seat, int cell) {
  return (occupied(state.sides[seat], row_of(cell)) & bit_of(cell)) != 0;
}

/// Whether a move from `from` to `to` would reduce the stack to one piece.
inline bool reduces(Stack stack, int from, int to) {
  return stack.height > 1 && row_of(to) != row_of(from) && row_of(to) < stack.reach;
}

}  // namespace ludolab::tab
