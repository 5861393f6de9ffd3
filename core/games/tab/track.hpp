#pragma once

#include <array>
#include <cstdint>

#include "ludolab/core/bits.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/notation.hpp"

namespace ludolab::tab {

// Each seat sees the board from its own side: row 0 is its home, and a cell's step counts along
// the way that the seat travels the row. A move within a row is thus a shift of the row's bits.

using RowBits = std::uint32_t;

inline constexpr int kMaxRows = 4;
inline constexpr int kRowStride = 32;
inline constexpr int kCells = kMaxRows * kRowStride;

constexpr int cell_at(int row, int step) { return row * kRowStride + step; }
constexpr int row_of(int cell) {
  return static_cast<int>(static_cast<unsigned>(cell) / kRowStride);
}
constexpr int step_of(int cell) { return cell & (kRowStride - 1); }
constexpr RowBits bit_of(int cell) { return RowBits{1} << step_of(cell); }

/// Translates between the two seats' views and the board's own coordinates.
class Track {
 public:
  Track(int columns, int rows) : columns_(columns), rows_(rows) {
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const int cell = cell_of({column, row});
        views_[0][cell] = static_cast<std::uint8_t>(cell);
        views_[1][cell] =
            static_cast<std::uint8_t>(cell_of({columns - 1 - column, rows - 1 - row}));
      }
    }
  }

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] RowBits full_row() const { return (RowBits{1} << columns_) - 1; }

  /// Takes a cell from seat 0's view to `seat`'s, or back.
  [[nodiscard]] std::uint8_t view(Seat seat, int cell) const { return views_[seat][cell]; }

  /// The cells of a row, as the other seat counts them.
  [[nodiscard]] RowBits facing(RowBits cells) const {
    if (rows_ % 2 == 0) {
      return cells;
    }
    RowBits reversed = 0;
    for_each_bit(cells, [&](int step) { reversed |= RowBits{1} << (columns_ - 1 - step); });
    return reversed;
  }

  /// `cell_of` and `point_of` convert between the board's coordinates and seat 0's view.
  [[nodiscard]] int cell_of(Point point) const {
    return cell_at(point.row, along(point.row, point.column));
  }
  [[nodiscard]] Point point_of(int cell) const {
    return {along(row_of(cell), step_of(cell)), row_of(cell)};
  }

 private:
  /// Every second row runs right to left.
  [[nodiscard]] int along(int row, int place) const {
    return row % 2 == 0 ? place : columns_ - 1 - place;
  }

  int columns_;
  int rows_;
  std::array<std::array<std::uint8_t, kCells>, 2> views_{};
};

}  // namespace ludolab::tab
