#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/games/race/rules.hpp"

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
class MoveGenerator {
 public:
  using Cells = Bitboard<kBits>;

  MoveGenerator(const Grid& grid, const Movement& movement)
      : board_(cells_of<kBits>(grid, grid.points)),
        jump_(movement.jump),
        over_(movement.over),
        chains_(movement.chains),
        strides_(std::max(grid.columns, grid.rows) / 3 - 1),
        jump_ways_(grid, movement.jump_directions),
        step_ways_(grid, movement.steps) {
    for (const Point from : grid.points) {
      steps_[grid.cell_of(from)] = steps(Cells::of(grid.cell_of(from)));
    }
  }

  /// The cells one step away, empty or not.
  [[nodiscard]] Cells steps(int from) const { return steps_[from]; }
  [[nodiscard]] Cells steps(Cells from) const {
    return step_ways_.all([&](const auto& way) { return way.step(from); });
  }

  /// The cells from which a step leads to one of these.
  [[nodiscard]] Cells steps_back(Cells to) const {
    return step_ways_.all([&](const auto& way) { return way.step_back(to); });
  }

  /// The steps in just one of the directions.
  [[nodiscard]] Cells first_steps(Cells from) const { return step_ways_.first_step(from); }

  /// Where the piece on `from` can end a jump or a chain of them.
  /// `marked` are the pieces that its movement's `over` names. It may stop once it has one of
  /// `enough`.
  [[nodiscard]] Cells jumps(int from, Cells occupied, Cells marked, Cells enough = {}) const {
    const Cells origin = Cells::of(from);
    const Cells others = occupied - origin;
    marked -= origin;
    Cells reached = origin;
    for (Cells frontier = origin; frontier.any();) {
      frontier = landings(frontier, others, marked) - reached;
      reached |= frontier;
      if (!chains_ || frontier.meets(enough)) {
        break;
      }
    }
    return reached - origin;
  }

  /// Where a single jump from any of `from` can land.
  [[nodiscard]] Cells landings(Cells from, Cells occupied, Cells marked) const {
    const Cells empty = board_ - occupied;
    const auto short_over = [&](Cells hurdles) {
      return jump_ways_.all([&](const auto& way) { return way.step(way.step(from) & hurdles); }) &
             empty;
    };
    switch (jump_) {
      case Jump::kShort:

        return short_over(marked);
      case Jump::kSymmetric:
        return jump_ways_.all(
            [&](const auto& way) { return symmetric_landings(from, marked, empty, way); });
      case Jump::kLong:
        return short_over(occupied) | jump_ways_.all([&](const auto& way) {
          return slide(way.step(way.step(from) & marked) & empty, empty, way);
        });
      case Jump::kFree:
        break;
    }
    return jump_ways_.all([&](const auto& way) {
      const Cells hurdles = way.step(slide(from, empty, way)) & marked;
      return slide(way.step(hurdles) & empty, empty, way);
    });
  }

  /// The cells from which a piece could jump. With long jumps, it is all of them.
  [[nodiscard]] Cells take_offs(Cells occupied, Cells marked) const {
    if (jump_ != Jump::kShort) {
      return board_;
    }
    return jump_ways_.all(
        [&](const auto& way) { return way.step_back(way.step_back(board_ - occupied) & marked); });
  }

  [[nodiscard]] Over over() const { return over_; }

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
    [[nodiscard]] Cells step_back(Cells cells) const {
      return kUp ? (cells & arrivals) >> shift : (cells & arrivals) << shift;
    }
  };

  class Ways {
   public:
    Ways(const Grid& grid, std::span<const Point> directions) {
      for (const Point direction : directions) {
        const Cells arrivals =
            cells_where<kBits>(grid, [&](Point to) { return grid.contains(to - direction); });
        if (arrivals.none()) {
          continue;
        }
        if (const int shift = grid.cell_of(direction); shift > 0) {
          up_.push_back({arrivals, shift});
        } else {
          down_.push_back({arrivals, -shift});
        }
      }
    }

    [[nodiscard]] Cells first_step(Cells from) const {
      return up_.empty() ? Cells() : up_.front().step(from);
    }

    /// The union of what `reach` gives for each way.
    template <class Reach>
    [[nodiscard]] Cells all(Reach reach) const {
      Cells cells;
      for (const Way<true>& way : up_) {
        cells |= reach(way);
      }
      for (const Way<false>& way : down_) {
        cells |= reach(way);
      }
      return cells;
    }

   private:
    std::vector<Way<true>> up_;
    std::vector<Way<false>> down_;
  };

  /// The cells, and the empty ones that follow them without a break. It takes a fixed number of
  /// strides: a loop that stops as soon as it can is mispredicted too often to be as fast.
  template <class AnyWay>
  [[nodiscard]] Cells slide(Cells cells, Cells empty, const AnyWay& way) const {
    const Cells open = empty & way.arrivals;
    const Cells open_for_three = open & way.shifted(open) & way.shifted(open, 2);
    cells |= way.shifted(cells) & open;
    cells |= way.shifted(cells) & open;
    for (int stride = 0; stride < strides_; ++stride) {
      cells |= way.shifted(cells, 3) & open_for_three;
    }
    return cells;
  }

  template <class AnyWay>
  static Cells symmetric_landings(Cells from, Cells hurdles, Cells empty, const AnyWay& way) {
    Cells landed;
    for (int distance = 1; from.any(); ++distance) {
      from = way.step(from);
      Cells behind = from & hurdles;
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
  Over over_;
  bool chains_;
  int strides_;  ///< enough for the longest slide: a line less the jumper, the hurdle and one cell
  Ways jump_ways_;
  Ways step_ways_;
  std::array<Cells, kBits> steps_{};
};

}  // namespace ludolab::race
