#pragma once

#include <algorithm>
#include <array>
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
      : board_(cells_of<kBits>(grid, grid.points)),
        jump_(movement.jump),
        strides_(std::max(grid.columns, grid.rows) / 3 - 1) {
    for (const Point direction : movement.jump_directions) {
      const Cells arrivals =
          cells_where<kBits>(grid, [&](Point to) { return grid.contains(to - direction); });
      if (const int shift = grid.cell_of(direction); shift > 0) {
        up_.push_back({arrivals, shift});
      } else {
        down_.push_back({arrivals, -shift});
      }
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
        return in_each_direction(
                   [&](const auto& way) { return way.step(way.step(from) & occupied); }) &
               empty;
      case Jump::kSymmetric:
        return in_each_direction(
            [&](const auto& way) { return symmetric_landings(from, occupied, empty, way); });
      case Jump::kFree:
        break;
    }
    return in_each_direction(
        [&](const auto& way) { return free_landings(from, occupied, empty, way); });
  }

 private:
  /// A direction towards higher cells, or lower ones.
  template <bool kUp>
  struct Way {
    Cells arrivals;  ///< the cells that a step this way can end on
    int shift;

    /// Pays no heed to the board's edges.
    [[nodiscard]] Cells shifted(Cells cells, int steps = 1) const {
      return kUp ? cells << (steps * shift) : cells >> (steps * shift);
    }
    [[nodiscard]] Cells step(Cells cells) const { return shifted(cells) & arrivals; }
  };

  template <class Reach>
  [[nodiscard]] Cells in_each_direction(Reach reach) const {
    Cells all;
    for (const Way<true>& way : up_) {
      all |= reach(way);
    }
    for (const Way<false>& way : down_) {
      all |= reach(way);
    }
    return all;
  }

  /// The fills take a fixed number of strides, three cells at a time: a loop that stops as soon as
  /// it can is mispredicted so often that it takes several times as long.
  template <class AnyWay>
  [[nodiscard]] Cells free_landings(Cells from, Cells occupied, Cells empty,
                                    const AnyWay& way) const {
    const Cells open = empty & way.arrivals;
    const Cells open_for_three = open & way.shifted(open) & way.shifted(open, 2);
    const auto slide = [&](Cells cells) {
      cells |= way.shifted(cells) & open;
      cells |= way.shifted(cells) & open;
      for (int stride = 0; stride < strides_; ++stride) {
        cells |= way.shifted(cells, 3) & open_for_three;
      }
      return cells;
    };
    const Cells hurdles = way.step(slide(from)) & occupied;
    return slide(way.shifted(hurdles) & open);
  }

  template <class AnyWay>
  static Cells symmetric_landings(Cells from, Cells occupied, Cells empty, const AnyWay& way) {
    Cells landed;
    for (int distance = 1; from.any(); ++distance) {
      from = way.step(from);
      Cells behind = from & occupied;
      for (int gone = 0; gone < distance && behind.any(); ++gone) {
        behind = way.step(behind) & empty;
      }
      landed |= behind;
      from &= empty;
    }
    return landed;
  }

  Cells board_;
  Jump jump_;
  int strides_;  ///< enough for the longest slide: a line less the jumper, the hurdle and one cell
  std::vector<Way<true>> up_;
  std::vector<Way<false>> down_;
  std::array<Cells, kBits> steps_{};
};

}  // namespace ludolab::race
