#pragma once

#include <array>
#include <cstdlib>
#include <span>
#include <vector>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/race/rules.hpp"

namespace ludolab::race {

/// The points that lie on the grid, as a bitboard.
template <int kBits>
Bitboard<kBits> cells_of(const Grid& grid, std::span<const Point> points) {
  Bitboard<kBits> cells;
  for (const Point point : points) {
    if (grid.contains(point)) {
      cells |= Bitboard<kBits>::of(grid.cell_of(point));
    }
  }
  return cells;
}

/// The grid's cells whose points pass a test.
template <int kBits, class Test>
Bitboard<kBits> cells_where(const Grid& grid, Test test) {
  Bitboard<kBits> cells;
  for (const Point point : grid.points) {
    if (test(point)) {
      cells |= Bitboard<kBits>::of(grid.cell_of(point));
    }
  }
  return cells;
}

/// A Movement laid on a board: finds where such a piece can go.
template <int kBits>
class Mover {
 public:
  using Cells = Bitboard<kBits>;

  Mover(const Grid& grid, const Movement& movement)
      : board_(cells_of<kBits>(grid, grid.points)), jump_(movement.jump) {
    for (const Point direction : movement.jump_directions) {
      const int shift = grid.cell_of(direction);
      const Cells sources =
          cells_where<kBits>(grid, [&](Point from) { return grid.contains(from + direction); });
      (shift > 0 ? up_ : down_).push_back({sources, std::abs(shift)});
    }
    for (const Point from : grid.points) {
      std::vector<Point> reached;
      reached.reserve(movement.steps.size());
      for (const Point step : movement.steps) {
        reached.push_back(from + step);
      }
      steps_[grid.cell_of(from)] = cells_of<kBits>(grid, reached);
    }
  }

  /// The cells one step away, empty or not.
  [[nodiscard]] Cells steps(int from) const { return steps_[from]; }

  /// Where the piece on `from` can end a step or a chain of jumps.
  [[nodiscard]] Cells destinations(int from, Cells occupied) const {
    const Cells origin = Cells::of(from);
    const Cells others = occupied - origin;
    Cells reached = origin;
    for (Cells frontier = origin; frontier.any(); reached |= frontier) {
      frontier = landings(frontier, others) - reached;
    }
    return (reached | steps_[from]) - occupied;
  }

  /// Where a single jump from any of `from` can land.
  [[nodiscard]] Cells landings(Cells from, Cells occupied) const {
    const Cells empty = board_ - occupied;
    switch (jump_) {
      case Jump::kShort:
        return in_each_direction([&](auto step) { return step(step(from) & occupied); }) & empty;
      case Jump::kSymmetric:
        return in_each_direction(
            [&](auto step) { return symmetric_landings(from, occupied, empty, step); });
      case Jump::kFree:
        break;
    }
    return in_each_direction([&](auto step) {
      const Cells hurdles = step(slide(from, empty, step)) & occupied;
      return slide(step(hurdles) & empty, empty, step);
    });
  }

 private:
  struct Direction {
    Cells sources;  ///< the cells that have a neighbour this way
    int shift;
  };

  /// The union of what `reach` gives for each direction's one-cell shift.
  template <class Reach>
  [[nodiscard]] Cells in_each_direction(Reach reach) const {
    Cells all;
    for (const Direction& way : up_) {
      all |= reach([&](Cells cells) { return (cells & way.sources) << way.shift; });
    }
    for (const Direction& way : down_) {
      all |= reach([&](Cells cells) { return (cells & way.sources) >> way.shift; });
    }
    return all;
  }

  /// `from`, and the empty cells that follow it without a break.
  template <class Step>
  static Cells slide(Cells from, Cells empty, Step step) {
    Cells reached = from;
    for (Cells front = from; front.any(); reached |= front) {
      front = step(front) & (empty - reached);
    }
    return reached;
  }

  template <class Step>
  static Cells symmetric_landings(Cells from, Cells occupied, Cells empty, Step step) {
    Cells landed;
    for (int distance = 1; from.any(); ++distance) {
      from = step(from);
      Cells behind = from & occupied;
      for (int gone = 0; gone < distance && behind.any(); ++gone) {
        behind = step(behind) & empty;
      }
      landed |= behind;
      from &= empty;
    }
    return landed;
  }

  Cells board_;
  Jump jump_;
  std::vector<Direction> up_;
  std::vector<Direction> down_;
  std::array<Cells, kBits> steps_{};
};

}  // namespace ludolab::race
