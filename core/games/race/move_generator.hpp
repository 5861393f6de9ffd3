#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// The bitboard move generator for one Movement on one board.
template <int kBits>
class MoveGenerator {
 public:
  using Cells = Bitboard<kBits>;

  [[gnu::cold, gnu::noinline]] MoveGenerator(const Grid& grid, const Movement& movement)
      : board_(Cells::truncated(grid.cells_of(grid.points))),
        jump_(movement.jump),
        chains_(movement.chains),
        can_move_(!movement.steps.empty() || movement.jumps()),
        strides_(std::max(grid.columns, grid.rows) / 3 - 1),
        jump_directions_(grid, movement.jump_directions),
        step_directions_(grid, movement.steps) {
    for (const Point from : grid.points) {
      steps_[grid.cell_of(from)] = steps(Cells::of(grid.cell_of(from)));
    }
  }

  [[nodiscard]] bool can_move() const { return can_move_; }

  /// The cells one step away, empty or not.
  [[nodiscard]] Cells steps(int from) const { return steps_[from]; }
  [[nodiscard]] Cells steps(Cells from) const {
    return step_directions_.all([&](const auto& way) { return way.step(from); });
  }

  /// Returns the cells from which one step leads to a cell of `to`.
  [[nodiscard]] Cells steps_back(Cells to) const {
    return step_directions_.all([&](const auto& way) { return way.step_back(to); });
  }

  /// Returns the steps in only one of the directions, as a cheap subset of `steps`.
  [[nodiscard]] Cells first_steps(Cells from) const { return step_directions_.first_step(from); }

  /// Flood-fills the cells where the piece on `from` can end a jump or a chain of jumps. `jumpable`
  /// are the pieces that the movement's `over` selects. The fill may stop once it meets `stop_at`.
  [[nodiscard]] Cells jumps(int from, Cells occupied, Cells jumpable, Cells stop_at = {}) const {
    const Cells origin = Cells::of(from);
    const Cells others = occupied - origin;
    jumpable -= origin;
    Cells reached = origin;
    for (Cells frontier = origin; frontier.any();) {
      frontier = landings(frontier, others, jumpable) - reached;
      reached |= frontier;
      if (!chains_ || frontier.meets(stop_at)) {
        break;
      }
    }
    return reached - origin;
  }

  /// Where a single jump from any of `from` can land.
  [[nodiscard]] Cells landings(Cells from, Cells occupied, Cells jumpable) const {
    const Cells empty = board_ - occupied;
    const auto short_over = [&](Cells hurdles) {
      return jump_directions_.all([&](const auto& way) {
        return way.step(way.step(from) & hurdles);
      }) & empty;
    };
    switch (jump_) {
      case Jump::kShort:

        return short_over(jumpable);
      case Jump::kSymmetric:
        return jump_directions_.all(
            [&](const auto& way) { return symmetric_landings(from, jumpable, empty, way); });
      case Jump::kLong:
        return short_over(occupied) | jump_directions_.all([&](const auto& way) {
          return fill(way.step(way.step(from) & jumpable) & empty, empty, way);
        });
      case Jump::kFree:
        break;
    }
    return jump_directions_.all([&](const auto& way) {
      const Cells hurdles = way.step(fill(from, empty, way)) & jumpable;
      return fill(way.step(hurdles) & empty, empty, way);
    });
  }

  /// Returns the cells from which a piece could jump. For any but short jumps, this is the whole
  /// board.
  [[nodiscard]] Cells jump_origins(Cells occupied, Cells jumpable) const {
    if (jump_ != Jump::kShort) {
      return board_;
    }
    return jump_directions_.all([&](const auto& way) {
      return way.step_back(way.step_back(board_ - occupied) & jumpable);
    });
  }

 private:
  /// A direction towards higher cells, or lower ones.
  template <bool kUp>
  struct Direction {
    Cells arrivals;  ///< the cells that a step this way can end on
    int shift = 0;

    /// Shifts without masking the board's edges.
    [[nodiscard]] Cells shifted(Cells cells, int steps = 1) const {
      return kUp ? cells << (steps * shift) : cells >> (steps * shift);
    }
    [[nodiscard]] Cells step(Cells cells) const { return shifted(cells) & arrivals; }
    [[nodiscard]] Cells step_back(Cells cells) const {
      return kUp ? (cells & arrivals) >> shift : (cells & arrivals) << shift;
    }
  };

  class Directions {
   public:
    [[gnu::cold, gnu::noinline]] Directions(const Grid& grid, std::span<const Point> directions) {
      for (const Point direction : directions) {
        const Cells arrivals = Cells::truncated(grid.arrivals(direction));
        if (arrivals.none()) {
          continue;
        }
        if (const int shift = grid.cell_of(direction); shift > 0) {
          up_.push_back({arrivals, shift});
        } else {
          down_.push_back({arrivals, -shift});
        }
      }
      up_.emplace_back();
      down_.emplace_back();
    }

    [[nodiscard]] Cells first_step(Cells from) const {
      return up_.size() == 1 ? Cells() : up_.front().step(from);
    }

    /// Returns the union of `reach(direction)` over all the directions.
    template <class Reach>
    [[nodiscard]] Cells all(Reach reach) const {
      Cells cells;
      for (const Direction<true>* way = up_.data(); way->shift != 0; ++way) {
        cells |= reach(*way);
      }
      for (const Direction<false>* way = down_.data(); way->shift != 0; ++way) {
        cells |= reach(*way);
      }
      return cells;
    }

   private:
    // Each ends in a sentinel. Counted loops would be vectorised, which is slower for so few.
    std::vector<Direction<true>> up_;
    std::vector<Direction<false>> down_;
  };

  /// An occluded fill: returns `cells` and the empty cells that follow them without a break. It
  /// takes a fixed number of strides, since an early exit would be mispredicted too often.
  template <class AnyDirection>
  [[nodiscard]] Cells fill(Cells cells, Cells empty, const AnyDirection& way) const {
    const Cells open = empty & way.arrivals;
    const Cells open_for_three = open & way.shifted(open) & way.shifted(open, 2);
    cells |= way.shifted(cells) & open;
    cells |= way.shifted(cells) & open;
    for (int stride = 0; stride < strides_; ++stride) {
      cells |= way.shifted(cells, 3) & open_for_three;
    }
    return cells;
  }

  template <class AnyDirection>
  static Cells symmetric_landings(Cells from, Cells hurdles, Cells empty, const AnyDirection& way) {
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
  bool chains_;
  bool can_move_;
  int strides_;  ///< enough to fill a line less the jumper, the jumped piece and one cell
  Directions jump_directions_;
  Directions step_directions_;
  std::array<Cells, kBits> steps_{};
};

}  // namespace ludolab::race
