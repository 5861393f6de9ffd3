#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "ludolab/core/notation.hpp"
#include "ludolab/core/picture.hpp"

namespace ludolab::race {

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
  /// Its place in `points`, or -1.
  [[nodiscard]] int index_of(Point point) const;
  [[nodiscard]] int cell_of(Point point) const { return point.row * stride + point.column; }
  [[nodiscard]] Point point_of(int cell) const;
  [[nodiscard]] std::vector<Point> points_in_row(int row) const;
  /// The missing cells: of the rectangle or, on hexagons, between each row's ends.
  [[nodiscard]] std::vector<Point> holes() const;

  /// The bits that a bitboard needs for this board.
  [[nodiscard]] int bits() const { return cell_of(points.back()) + 1; }

  /// The same point, as seen from the other side of the board.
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

  /// The points that are at most `steps` from `centre` across the cells' sides.
  [[nodiscard]] std::vector<Point> within(int steps, Point centre) const;

  /// In the order of `points`, how many of these steps lead from each to `goal`; -1 if none do.
  [[nodiscard]] std::vector<int> steps_to(Point goal, std::span<const Point> steps) const;

  friend bool operator==(const Grid&, const Grid&) = default;
};

/// The steps, each with its reverse.
std::vector<Point> both_ways(std::vector<Point> steps);

/// Row by row, and each once.
std::vector<Point> in_order(std::vector<Point> points);

inline bool has(std::span<const Point> points, Point point) {
  return std::ranges::find(points, point) != points.end();
}

}  // namespace ludolab::race
