#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "ludolab/core/games/race/compiled_rules.hpp"

namespace ludolab::race {

/// Finds the moves that would leave an enemy piece unable to step or jump.
///
/// In most games a piece can move just when one of its exits is empty: a cell that it steps to, or
/// the cell right behind a neighbour. (With a neighbour empty it can step; with none, every kind of
/// jump begins as a short one.) So a move traps a piece when it fills its last exit without opening
/// another. That fails for pieces that jump only some others, or where they cannot step. Then only
/// steps count as exits, and moves near a piece that is short of them have to be tried.
template <int kBits>
class Trapping {
 public:
  using Cells = Bitboard<kBits>;

  explicit Trapping(const CompiledRules<kBits>& course)
      : exits_decide_(std::ranges::all_of(course.rules().movements, [](const Movement& movement) {
          return movement.jumps_any_piece() &&
                 std::ranges::all_of(movement.jump_directions,
                                     [&](Point way) { return has(movement.steps, way); });
        })) {
    const Grid& grid = course.grid();
    for (const Movement& movement : course.rules().movements) {
      auto& exits = exits_.emplace_back();
      auto& sights = sights_.emplace_back();
      for (const Point from : grid.points) {
        const int cell = grid.cell_of(from);
        sights[cell] =
            sight(grid, movement, from, exits_decide_ || movement.jump == Jump::kShort ? 2 : kBits);
        exits[cell] = exits_decide_ ? sights[cell] : sight(grid, movement, from, 0);
        sights[cell].for_each([&](int seen) { watchers_[seen] |= Cells::of(cell); });
      }
    }
  }

  [[nodiscard]] bool exits_decide() const { return exits_decide_; }

  /// A quick test for one move, which may also suspect a fair one.
  [[nodiscard]] bool may_trap(const Position<kBits>& position, Seat mover, int from, int to) const {
    const Cells others = position.occupied | Cells::of(to);
    const Cells watchers = watchers_[to] | watchers_[exits_decide_ ? to : from];
    bool last = false;
    ((watchers & position.occupied) - position.owned[mover]).for_each([&](int victim) {
      for (const auto& exits : exits_) {
        last |= exits[victim].within(others);
      }
    });
    return last;
  }

  /// The cells that `mover` may not fill, unless its piece comes from one of the victim's exits.
  /// Each call of `visit(last_exit, exits)` is about one enemy piece outside its target.
  template <class Visit>
  void for_each_last_exit(const CompiledRules<kBits>& course, const Position<kBits>& position,
                          Seat mover, Visit&& visit) const {
    for_each_victim(course, position, mover, [&](const auto& piece, int cell, Cells open) {
      if (open.count() == 1 && !piece.target.has(cell)) {
        visit(open, exits_[piece.movement][cell]);
      }
    });
  }

  /// A move that neither leaves nor enters one of these traps nothing.
  [[nodiscard]] Cells risky_cells(const CompiledRules<kBits>& course,
                                  const Position<kBits>& position, Seat mover) const {
    Cells risky;
    if (exits_decide_) {
      for_each_last_exit(course, position, mover, [&](Cells last, Cells) { risky |= last; });
      return risky;
    }
    for_each_victim(course, position, mover, [&](const auto& piece, int cell, Cells open) {
      if (open.count() <= 1 && !piece.target.has(cell)) {
        risky |= open.any() ? open : sights_[piece.movement][cell];
      }
    });
    return risky;
  }

  /// The rule itself, for any pieces.
  [[nodiscard]] bool traps(const CompiledRules<kBits>& course, const Position<kBits>& before,
                           const Position<kBits>& after, Seat mover) const {
    bool trapped = false;
    for_each_victim(course, after, mover, [&](const auto& piece, int cell, Cells open) {
      trapped = trapped || (open.none() && !piece.target.has(cell) &&
                            sights_[piece.movement][cell].meets(before.occupied ^ after.occupied) &&
                            course.destinations(after, piece).none() &&
                            course.destinations(before, piece).any());
    });
    return trapped;
  }

 private:
  /// The cells that a piece steps to, and those up to `range` along the lines of its jumps.
  static Cells sight(const Grid& grid, const Movement& movement, Point from, int range) {
    std::vector<Point> seen(movement.steps.size());
    std::ranges::transform(movement.steps, seen.begin(), [&](Point step) { return from + step; });
    for (const Point way : movement.jump_directions) {
      Point to = from + way;
      for (int cells = 0; cells < range && grid.contains(to); ++cells, to = to + way) {
        seen.push_back(to);
      }
    }
    return cells_of<kBits>(grid, seen);
  }

  /// Calls `visit(piece, cell, open_exits)` for each enemy piece.
  template <class Visit>
  void for_each_victim(const CompiledRules<kBits>& course, const Position<kBits>& position,
                       Seat mover, Visit&& visit) const {
    for (const auto& piece : course.pieces()) {
      if (piece.seat != mover) {
        const int cell = position.cell_of[piece.index];
        visit(piece, cell, exits_[piece.movement][cell] - position.occupied);
      }
    }
  }

  bool exits_decide_;
  std::vector<std::array<Cells, kBits>> exits_;   ///< by movement and cell
  std::vector<std::array<Cells, kBits>> sights_;  ///< all that bears on whether the piece can move
  std::array<Cells, kBits> watchers_{};           ///< the cells that have this one in sight
};

}  // namespace ludolab::race
