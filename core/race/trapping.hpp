#pragma once

#include <array>
#include <vector>

#include "ludolab/core/race/course.hpp"

namespace ludolab::race {

/// Finds the moves that would leave an enemy piece unable to step or jump.
///
/// A piece can move just when one of its exits is empty: a neighbouring cell, or the cell right
/// behind one. (With a neighbour empty it can step; with none, every kind of jump begins as a
/// short one.) So a move traps a piece when it fills its last exit without opening another.
template <int kBits>
class Trapping {
 public:
  using Cells = Bitboard<kBits>;

  explicit Trapping(const Course<kBits>& course) {
    const Grid& grid = course.grid();
    for (const Movement& movement : course.rules().movements) {
      auto& exits = exits_.emplace_back();
      for (const Point from : grid.points) {
        std::vector<Point> near;
        for (const Point direction : movement.jump_directions) {
          near.push_back(from + direction);
          if (grid.contains(from + direction)) {
            near.push_back(from + direction + direction);
          }
        }
        exits[grid.cell_of(from)] = cells_of<kBits>(grid, near);
        exits[grid.cell_of(from)].for_each(
            [&](int exit) { users_[exit] |= Cells::of(grid.cell_of(from)); });
      }
    }
  }

  /// Whether the cell could be the last exit of an enemy piece: a quick test for one move.
  [[nodiscard]] bool may_be_last_exit(const Position<kBits>& position, Seat mover, int cell) const {
    const Cells others = position.occupied | Cells::of(cell);
    bool last = false;
    ((users_[cell] & position.occupied) - position.owned[mover]).for_each([&](int victim) {
      for (const auto& exits : exits_) {
        last |= exits[victim].within(others);
      }
    });
    return last;
  }

  /// The cells that `mover` may not fill, unless its piece comes from one of the victim's exits.
  /// Each call of `visit(last_exit, exits)` is about one enemy piece outside its target.
  template <class Visit>
  void for_each_last_exit(const Course<kBits>& course, const Position<kBits>& position, Seat mover,
                          Visit&& visit) const {
    for (const auto& piece : course.pieces()) {
      if (piece.seat == mover) {
        continue;
      }
      const int cell = position.cell_of[piece.index];
      const Cells exits = exits_[piece.movement][cell];
      const Cells open = exits - position.occupied;
      if (open.count() == 1 && !piece.target.has(cell)) {
        visit(open, exits);
      }
    }
  }

 private:
  std::vector<std::array<Cells, kBits>> exits_;
  std::array<Cells, kBits> users_{};  ///< by exit, the cells that it serves
};

}  // namespace ludolab::race
