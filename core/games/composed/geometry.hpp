#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ludolab/core/games/composed/lanes.hpp"
#include "ludolab/core/games/composed/state.hpp"

// Compass directions, leaps, the lines of a graph and tracks all become masks and shifts.

namespace ludolab::composed {

/// Moves each of its sources by the same number of bits.
struct Shift {
  WideCells sources;
  int delta = 0;
};

/// By cell, the cells that it leads to.
using Relation = std::vector<WideCells>;

/// Groups a relation's pairs by their distance in the bitboard. A cell never leads to itself.
std::vector<Shift> shifts_of(const Relation& relation);

/// A way from each cell to at most one other.
struct Direction {
  Shift shift;
  std::vector<Shift> other_shifts;  ///< only on graphs and tracks
  const Direction* reverse = nullptr;

  // By cell.
  std::vector<std::int16_t> next;     ///< or kNoCell
  std::vector<std::int16_t> lengths;  ///< of the rays
  Relation rays;                      ///< all cells ahead

  [[nodiscard]] bool is_regular() const { return other_shifts.empty(); }
  /// Returns the cell that is `steps` ahead, or kNoCell. A loop may be rounded any number of times.
  [[nodiscard]] int ahead(int cell, int steps) const;
};

using WideLanes = Lanes<kWidestBitboard>;

/// Regular directions along up to four axes, one in each lane.
struct Axes {
  LaneWords deltas = {1, 1, 1, 1};
  WideLanes rising;   ///< the cells from which a step leads to a higher bit
  WideLanes falling;  ///< and to a lower one
  int longest_ray = 0;
};

/// A set of directions.
struct Ways {
  std::vector<const Direction*> directions;
  std::vector<Shift> shifts;  ///< one step in any of them
  std::optional<Axes> axes;   ///< if they fit
};

/// All lines of up to four shapes, one in each lane. A line's lowest cell is its anchor.
struct LinePattern {
  struct Gap {
    LaneWords cells;
    bool reaches_cell;  ///< false in the first parts of a gap that is too long for one shift
  };

  WideLanes anchors;
  std::vector<Gap> gaps;
};

struct Leaps {
  Relation targets;
  std::vector<Shift> shifts;
};

/// Makes a board's tables on demand, and keeps each once.
class Geometry {
 public:
  explicit Geometry(Board board);

  [[nodiscard]] const Grid& grid() const { return board_.grid; }
  [[nodiscard]] const WideCells& cells() const { return cells_; }

  const Direction* compass(Point way);
  const Direction* along(std::span<const Point> track);
  const Ways* ways(std::vector<const Direction*> directions);
  const Ways* both_ways(const Ways& one_way);
  /// One step exchanges a cell's column and row.
  const Ways* transposition();
  const std::vector<LinePattern>* lines(const Ways& ways, int length);
  /// The cells that are from `least` to `most` steps away.
  const Leaps& leaps(int least, int most);

 private:
  using NextCells = std::vector<std::int16_t>;

  const Direction* direction(std::span<const std::pair<Point, Point>> steps);
  Direction* stored(const NextCells& next);

  Board board_;
  WideCells cells_;
  std::map<NextCells, Direction> directions_;
  std::map<std::pair<int, int>, const Direction*> compass_;
  std::map<std::vector<const Direction*>, Ways> ways_;
  std::map<std::pair<const Ways*, int>, std::vector<LinePattern>> lines_;
  std::map<std::pair<int, int>, Leaps> leaps_;
};

}  // namespace ludolab::composed
