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

  [[gnu::cold]] explicit ClosestGoal(const CompiledRules<kBits>& compiled) {
    constexpr int kMostStepsOutside = 3;
    if (compiled.rules().goal != Goal::kClosest) {
      return;
    }
    const Grid& grid = compiled.grid();
    nearer_the_tip_ = std::vector<std::array<Cells, kBits>>(compiled.rules().armies.size());
    for (auto nearer = nearer_the_tip_.begin(); const Army& army : compiled.rules().armies) {
      for (const Point point : grid.points) {
        if (grid.steps_to_nearest(point, army.target) <= kMostStepsOutside) {
          near_target_[army.seat] |= Cells::of(grid.cell_of(point));
        }
        (*nearer)[grid.cell_of(point)] = nearer_than(grid, point, army.tip);
      }
      ++nearer;
    }
  }

  [[nodiscard]] bool reached(const CompiledRules<kBits>& compiled, const Position<kBits>& position,
                             Seat seat) const {
    return position.owned[seat].within(near_target_[seat]) &&
           !can_advance(compiled, position, seat) && !can_approach_a_gap(compiled, position, seat);
  }

 private:
  static Cells nearer_than(const Grid& grid, Point from, Point goal) {
    Cells cells;
    for (const Point point : grid.points) {
      if (grid.squared_distance(point, goal) < grid.squared_distance(from, goal)) {
        cells |= Cells::of(grid.cell_of(point));
      }
    }
    return cells;
  }

  /// Steps are tried first: they are far cheaper than chains, and nearly always decide the answer.
  [[nodiscard, gnu::noinline]] bool can_advance(const CompiledRules<kBits>& compiled,
                                                const Position<kBits>& position, Seat seat) const {
    const auto any_nearer = [&](auto reach) {
      return std::ranges::any_of(compiled.pieces(seat), [&](const auto& piece) {
        const int cell = position.cell_of[piece.index];
        return reach(piece, cell).meets(nearer_the_tip_[piece.army][cell]);
      });
    };
    return any_nearer([&](const auto& piece, int cell) {
             return compiled.generator(piece).steps(cell) - position.occupied;
           }) ||
           any_nearer(
               [&](const auto& piece, int) { return compiled.destinations(position, piece); });
  }

  /// Whether a piece outside can get nearer to an empty target cell, or the pieces are connected
  /// and one of them can reach such a cell.
  [[gnu::noinline]] static bool can_approach_a_gap(const CompiledRules<kBits>& compiled,
                                                   const Position<kBits>& position, Seat seat) {
    const Grid& grid = compiled.grid();
    const Cells gaps = compiled.camps(seat).target - position.occupied;
    bool approaches = false;
    bool reaches = false;
    for (const auto& piece : compiled.pieces(seat)) {
      const int cell = position.cell_of[piece.index];
      const Cells destinations = compiled.destinations(position, piece);
      reaches = reaches || destinations.meets(gaps);
      if (!piece.target.has(cell)) {
        gaps.for_each([&](int gap) {
          approaches = approaches || destinations.meets(nearer_than(grid, grid.point_of(cell),
                                                                    grid.point_of(gap)));
        });
      }
    }
    return approaches || (reaches && is_connected(compiled.generator(compiled.pieces(seat).front()),
                                                  position.owned[seat]));
  }

  static bool is_connected(const MoveGenerator<kBits>& generator, Cells pieces) {
    Cells group = Cells::of(pieces.lowest());
    for (Cells frontier = group; frontier.any(); group |= frontier) {
      frontier = (generator.steps(frontier) & pieces) - group;
    }
    return group == pieces;
  }

  std::array<Cells, kMaxSeats> near_target_{};
  std::vector<std::array<Cells, kBits>> nearer_the_tip_;
};

}  // namespace ludolab::race
