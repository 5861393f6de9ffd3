#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>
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
  int stride = 0;             ///< bits from a cell to the one above it
  bool hexagonal = false;     ///< each row lies half a cell to the right of the one below
  std::vector<Point> points;  ///< row by row

  static Grid square(int size);

  [[nodiscard]] bool contains(Point point) const;
  [[nodiscard]] int cell_of(Point point) const { return point.row * stride + point.column; }
  [[nodiscard]] Point point_of(int cell) const;
  [[nodiscard]] std::vector<Point> points_in_row(int row) const;
  /// The bits that a bitboard needs for this board.
  [[nodiscard]] int bits() const { return cell_of(points.back()) + 1; }

  /// The same point, as seen from the other side of the board.
  [[nodiscard]] Point turned(Point point) const { return Point{columns - 1, rows - 1} - point; }

  [[nodiscard]] int squared_distance(Point a, Point b) const {
    const auto [across, along] = a - b;
    return across * across + along * along + (hexagonal ? across * along : 0);
  }

  [[nodiscard]] int steps_between(Point a, Point b) const {
    const auto [across, along] = a - b;
    return std::max({std::abs(across), std::abs(along), hexagonal ? std::abs(across + along) : 0});
  }
};

/// The steps, each with its reverse.
std::vector<Point> both_ways(std::vector<Point> steps);

enum class Jump {
  kShort,             ///< over an adjacent piece, to the cell right behind it
  kSymmetric,         ///< over the first piece in a line, to as far behind it
  kFree,              ///< over the first piece in a line, to any empty cell that follows
  kLongOverOpposite,  ///< short, but over the opposite seat's piece to any empty cell that follows
  kOnceOverEnemy,     ///< short, only over another seat's piece, and never in a chain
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
  Point tip;          ///< the far end of the target
  std::string label;  ///< in diagrams, if not the letter
  int in_hand = 0;    ///< pieces that are dropped, in turns, before anything moves
  std::vector<Point> drop_cells;

  [[nodiscard]] int size() const { return static_cast<int>(start.size()) + in_hand; }
};

enum class Goal { kAll, kFilled, kClosest };

struct Rules {
  Grid grid;
  int seats = 2;
  std::vector<Movement> movements;
  std::vector<Army> armies;  ///< in the order of their seats
  std::string legend;        ///< explains the diagram, if the armies' letters don't

  bool trapping_allowed = true;  ///< leaving an enemy piece without a move
  bool blocking_allowed = true;  ///< leaving the next seat without a move
  bool must_jump = false;

  Goal goal = Goal::kAll;
  std::optional<int> arrivals_to_win;  ///< if fewer than all
  int limit = 0;                       ///< moves for each seat, after any drops
  std::optional<int> deadline;         ///< the move from which a piece at home loses
  /// If set, the moves that two seats still need decide close finishes and the limit, as in Salta.
  /// Seat 1 is credited with this many, or seat 0 if it is negative.
  std::optional<int> handicap;
};

}  // namespace ludolab::race
