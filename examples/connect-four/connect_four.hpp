#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "ludolab/core/error.hpp"
#include "ludolab/core/game.hpp"

/// In the bitboards a column takes seven bits, from the bottom. The seventh stays empty, so that no
/// line wraps round into the next column.
class ConnectFour {
 public:
  using Cells = std::uint64_t;
  enum class Move : std::uint8_t {};  ///< a column

  static constexpr int kColumns = 7;
  static constexpr int kRows = 6;
  static constexpr int kStride = kRows + 1;
  static constexpr Cells kFirstColumn = (1U << kRows) - 1;
  static constexpr Cells kFloor = 0x40810204081;
  static constexpr Cells kBoard = kFloor * kFirstColumn;
  static constexpr std::array kDirections = {1, kStride - 1, kStride, kStride + 1};

  struct State {
    std::array<Cells, 2> discs{};

    [[nodiscard]] Cells taken() const { return discs[0] | discs[1]; }
    [[nodiscard]] int side() const { return std::popcount(taken()) % 2; }
    [[nodiscard]] Cells landing(int column) const {
      return (taken() + kFloor) & (kFirstColumn << (kStride * column));
    }
  };

  static int seats() { return 2; }
  static std::size_t max_moves() { return kColumns; }
  static State start() { return {}; }

  static ludolab::Seat to_move(const State& state) {
    const bool is_over = has_four(state.discs[1 - state.side()]) || state.taken() == kBoard;
    return is_over ? ludolab::kNobody : state.side();
  }

  static Move* moves(const State& state, Move* out) {
    const int columns = to_move(state) == ludolab::kNobody ? 0 : kColumns;
    for (int column = 0; column < columns; ++column) {
      if (state.landing(column) != 0) {
        *out++ = static_cast<Move>(column);
      }
    }
    return out;
  }

  static void play(State& state, Move move) {
    const Cells cell = state.landing(static_cast<int>(move));
    state.discs[state.side()] |= cell;
  }

  static ludolab::Outcome outcome(const State& state) {
    const int last = 1 - state.side();
    return has_four(state.discs[last]) ? ludolab::Outcome::win(last, "four in a line")
                                       : ludolab::Outcome::draw("full board");
  }

  static std::uint64_t hash(const State& state) {
    return ludolab::mix(state.discs[0] + state.taken());
  }

  static std::string move_text(Move move) {
    return {static_cast<char>('a' + static_cast<int>(move))};
  }

  /// Writes each column's discs from the bottom, followed by a slash.
  static std::string position_text(const State& state) {
    std::string text;
    for (int cell = 0; cell < kColumns * kStride; ++cell) {
      if (cell % kStride == kRows) {
        text += '/';
      } else if (letter(state, cell) != '.') {
        text += letter(state, cell);
      }
    }
    return text;
  }

  static State parse_position(std::string_view text) {
    State state;
    int column = 0;
    for (const char disc : text) {
      if (disc == '/') {
        ++column;
      } else if (column < kColumns) {
        state.discs[disc == 'X' ? 0 : 1] |= state.landing(column);
      }
    }
    if (position_text(state) != text || has_four(state.discs[state.side()]) ||
        std::popcount(state.discs[0]) != std::popcount(state.discs[1]) + state.side()) {
      throw ludolab::InputError("it must be seven columns as in 'XO///X////', played in turns");
    }
    return state;
  }

  static std::string diagram(const State& state) {
    std::string text;
    for (int row = kRows - 1; row >= 0; --row) {
      for (int column = 0; column < kColumns; ++column) {
        text += {letter(state, column * kStride + row), column + 1 < kColumns ? ' ' : '\n'};
      }
    }
    return text + "a b c d e f g\n";
  }

 private:
  static bool has_four(Cells discs) {
    Cells fours = 0;
    for (const int step : kDirections) {
      const Cells pairs = discs & (discs >> step);
      fours |= pairs & (pairs >> (2 * step));
    }
    return fours != 0;
  }

  static char letter(const State& state, int cell) {
    return ".XO"[((state.discs[0] >> cell) & 1) + 2 * ((state.discs[1] >> cell) & 1)];
  }
};
