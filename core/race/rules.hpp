#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/core/notation.hpp"

namespace ludolab::race {

// A race game as plain data. The move generator is compiled for a board's width, never for a game.

inline constexpr int kMaxPieces = 96;

/// The cells of a board, and where each lies in a bitboard.
struct Grid {
  int columns = 0;
  int rows = 0;
  int stride = 0;  ///< bits from a cell to the one above it
  std::vector<Point> points;

  static Grid square(int size);

  [[nodiscard]] bool contains(Point point) const {
    return std::ranges::find(points, point) != points.end();
  }
  [[nodiscard]] int cell_of(Point point) const { return point.row * stride + point.column; }
  [[nodiscard]] Point point_of(int cell) const;
  /// The bits that a bitboard needs for this board.
  [[nodiscard]] int bits() const { return cell_of(points.back()) + 1; }

  static int squared_distance(Point a, Point b) {
    const auto [across, along] = a - b;
    return across * across + along * along;
  }
  static int steps_between(Point a, Point b) {
    return std::max(std::abs(a.column - b.column), std::abs(a.row - b.row));
  }
};

enum class Jump {
  kShort,      ///< over an adjacent piece, to the cell right behind it
  kSymmetric,  ///< over the first piece in a line, to as far behind it
  kFree,       ///< over the first piece in a line, to any empty cell that follows
};

/// How a kind of piece moves.
struct Movement {
  std::vector<Point> steps;
  std::vector<Point> jump_directions;
  Jump jump = Jump::kShort;
};

/// Pieces that are alike in every way. A seat may own several armies.
struct Army {
  Seat seat = 0;
  char letter = 'A';
  int movement = 0;  ///< an index into the rules' movements
  std::vector<Point> start;
  std::vector<Point> target;
  Point tip;  ///< the far end of the target
};

enum class Goal { kAll, kFilled, kClosest };

struct Rules {
  Grid grid;
  int seats = 2;
  std::vector<Movement> movements;
  std::vector<Army> armies;  ///< in the order of their seats
  Goal goal = Goal::kAll;
  bool trapping_allowed = true;
  int limit = 0;  ///< moves for each seat
};

}  // namespace ludolab::race
