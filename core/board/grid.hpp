#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/notation.hpp"
#include "ludolab/core/picture.hpp"

namespace ludolab {

inline constexpr int kWidestBitboard = 512;

/// A bitboard that fits any board. Masks are built at this width and then truncated, so that the
/// code that builds them is not compiled for each width.
using WideCells = Bitboard<kWidestBitboard>;

/// The cells of a board, and where each lies in a bitboard.
struct Grid {
  int columns = 0;
  int rows = 0;
  int stride = 0;             ///< bits from a cell to the one above it
  bool hexagonal = false;     ///< each row lies half a cell to the right of the one below
  std::vector<Point> points;  ///< row by row

  static Grid square(int size) { return rectangle(size, size); }
  static Grid rectangle(int columns, int rows);
  /// Chinese checkers' 121 cells.
  static Grid star();

  [[nodiscard]] bool contains(Point point) const { return index_of(point) >= 0; }
  /// Returns the point's index in `points`, or -1.
  [[nodiscard]] int index_of(Point point) const;
  [[nodiscard]] int cell_of(Point point) const { return point.row * stride + point.column; }
  [[nodiscard]] Point point_of(int cell) const;
  [[nodiscard]] std::vector<Point> points_in_row(int row) const;
  /// The number of cells in each row.
  [[nodiscard]] std::vector<int> row_widths() const;
  /// Returns a row's cell, where `place.column` counts only the cells of that row.
  [[nodiscard]] Point nth_in_row(Point place) const {
    return points_in_row(place.row)[place.column];
  }
  /// Returns the cells that are missing from the rectangle or, on hexagons, between each row's
  /// ends.
  [[nodiscard]] std::vector<Point> holes() const;

  /// Rows of hexagons can be packed closer than the board's width, as long as each row's bits begin
  /// after those of the row below.
  [[nodiscard]] int tightest_stride() const;
  /// The bits that a bitboard needs for this board.
  [[nodiscard]] int bits() const { return cell_of(points.back()) + 1; }

  /// Returns the point rotated by 180° about the middle of the board.
  [[nodiscard]] Point turned(Point point) const { return Point{columns - 1, rows - 1} - point; }

  /// Where a point lies, or a direction leads, on the page.
  [[nodiscard]] Spot spot_of(Point point) const;

  [[nodiscard]] int squared_distance(Point a, Point b) const {
    const auto [across, along] = a - b;
    return across * across + along * along + (hexagonal ? across * along : 0);
  }

  [[nodiscard]] int steps_between(Point a, Point b) const {
    const auto [across, along] = a - b;
    return std::max({std::abs(across), std::abs(along), hexagonal ? std::abs(across + along) : 0});
  }

  /// Returns the least `steps_between` a point and one of `goals`, which must not be empty.
  [[nodiscard]] int steps_to_nearest(Point point, std::span<const Point> goals) const;

  /// The points that are at most `steps` from `centre` across the cells' sides.
  [[nodiscard]] std::vector<Point> within(int steps, Point centre) const;

  /// For each of `points`, the number of `steps` to the nearest of `goals` by breadth-first search,
  /// or -1 if there is no path.
  [[nodiscard]] std::vector<int> steps_to(std::vector<Point> goals,
                                          std::span<const Point> steps) const;

  /// Returns those of the points that lie on the board, as a bitboard.
  [[nodiscard]] WideCells cells_of(std::span<const Point> some) const;
  /// Returns the cells on which a step in `direction` can end.
  [[nodiscard]] WideCells arrivals(Point direction) const;

  friend bool operator==(const Grid&, const Grid&) = default;
};

/// Returns the steps together with their reverses.
std::vector<Point> both_ways(std::vector<Point> steps);

/// Sorts the points row by row, and removes duplicates.
std::vector<Point> in_order(std::vector<Point> points);

inline bool has(std::span<const Point> points, Point point) {
  return std::ranges::find(points, point) != points.end();
}

}  // namespace ludolab
