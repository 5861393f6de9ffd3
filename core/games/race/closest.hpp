#pragma once

#include <array>
#include <vector>

#include "ludolab/core/games/race/compiled_rules.hpp"

namespace ludolab::race {

/// Super Halma's goal: a side that is kept out of its target wins once it can come no closer.
template <int kBits>
class ClosestGoal {
 public:
  using Cells = Bitboard<kBits>;

  explicit ClosestGoal(const CompiledRules<kBits>& course) {
    constexpr int kMostStepsOutside = 3;
    if (course.rules().goal != Goal::kClosest) {
      return;
    }
    const Grid& grid = course.grid();
    for (const Army& army : course.rules().armies) {
      outskirts_[army.seat] |= cells_where<kBits>(grid, [&](Point point) {
        return std::ranges::any_of(army.target, [&](Point goal) {
          return grid.steps_between(point, goal) <= kMostStepsOutside;
        });
      });
      auto& nearer = nearer_the_tip_.emplace_back();
      for (const Point point : grid.points) {
        nearer[grid.cell_of(point)] = nearer_than(grid, point, army.tip);
      }
    }
  }

  [[nodiscard]] bool reached(const CompiledRules<kBits>& course, const Position<kBits>& position,
                             Seat seat) const {
    return position.owned[seat].within(outskirts_[seat]) && !can_advance(course, position, seat) &&
           !can_approach_a_gap(course, position, seat);
  }

 private:
  static Cells nearer_than(const Grid& grid, Point from, Point goal) {
    return cells_where<kBits>(grid, [&](Point point) {
      return grid.squared_distance(point, goal) < grid.squared_distance(from, goal);
    });
  }

  /// Steps are tried first: they are far cheaper than chains, and nearly always settle it.
  [[nodiscard, gnu::noinline]] bool can_advance(const CompiledRules<kBits>& course,
                                                const Position<kBits>& position, Seat seat) const {
    const auto any_nearer = [&](auto reach) {
      return std::ranges::any_of(course.pieces(seat), [&](const auto& piece) {
        const int cell = position.cell_of[piece.index];
        return reach(piece, cell).meets(nearer_the_tip_[piece.army][cell]);
      });
    };
    return any_nearer([&](const auto& piece, int cell) {
             return course.mover(piece).steps(cell) - position.occupied;
           }) ||
           any_nearer([&](const auto& piece, int) { return course.destinations(position, piece); });
  }

  /// A piece outside can get nearer to an empty target cell, or the pieces form one group and any
  /// of them can reach such a cell.
  [[gnu::noinline]] static bool can_approach_a_gap(const CompiledRules<kBits>& course,
                                                   const Position<kBits>& position, Seat seat) {
    const Grid& grid = course.grid();
    const Cells gaps = course.camps(seat).target - position.occupied;
    bool approaches = false;
    bool reaches = false;
    for (const auto& piece : course.pieces(seat)) {
      const int cell = position.cell_of[piece.index];
      const Cells destinations = course.destinations(position, piece);
      reaches = reaches || destinations.meets(gaps);
      if (!piece.target.has(cell)) {
        gaps.for_each([&](int gap) {
          approaches = approaches || destinations.meets(nearer_than(grid, grid.point_of(cell),
                                                                    grid.point_of(gap)));
        });
      }
    }
    return approaches ||
           (reaches && one_group(course.mover(course.pieces(seat).front()), position.owned[seat]));
  }

  static bool one_group(const MoveGenerator<kBits>& mover, Cells pieces) {
    Cells group = Cells::of(pieces.lowest());
    for (Cells frontier = group; frontier.any(); group |= frontier) {
      frontier = (mover.steps(frontier) & pieces) - group;
    }
    return group == pieces;
  }

  std::array<Cells, kMaxSeats> outskirts_{};
  std::vector<std::array<Cells, kBits>> nearer_the_tip_;
};

}  // namespace ludolab::race
