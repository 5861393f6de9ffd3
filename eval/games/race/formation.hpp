#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "ludolab/core/games/race/compiled_rules.hpp"
#include "ludolab/eval/features.hpp"

namespace ludolab::race {

inline constexpr FeatureTable kFormationTable = {
    "formation", 2 * 13, "neighbours, jumps and chains, by their direction and by turn"};

/// How a group of pieces stands for the way ahead: what is next to them, and where they can jump.
template <int kBits>
class Formation {
 public:
  using Cells = Bitboard<kBits>;

  /// The group heads along `course`.
  Formation(const Grid& grid, const Movement& movement, Point course)
      : onward_(grid, between(grid, movement, course, kAslant, 2)),
        chains_(movement.chains),
        headings_{MoveGenerator<kBits>(grid, between(grid, movement, course, kAhead, 2)),
                  MoveGenerator<kBits>(grid, between(grid, movement, course, kAslant, kAhead)),
                  MoveGenerator<kBits>(grid, between(grid, movement, course, -kAslant, kAslant))} {}

  /// `first` is the table's first entry, and `piece` any of the group.
  template <class Count>
  void look_up(const CompiledRules<kBits>& course, const Position<kBits>& position,
               const typename CompiledRules<kBits>::Piece& piece, Cells group, bool to_move,
               std::size_t first, Count&& count) const {
    const Cells own = position.owned[piece.seat];
    const Cells marked = course.marked(position, piece);
    const Cells target = course.camps(piece.seat).target;
    std::size_t entry = first + (to_move ? 0 : kFormationTable.size / 2);
    const auto enter = [&](Cells cells) { count(entry++, cells.count()); };

    const Cells travellers = group - target;
    Cells frontier;
    for (const MoveGenerator<kBits>& heading : headings_) {
      const Cells neighbours = heading.steps(travellers) & position.occupied;
      const Cells landings = heading.landings(travellers, position.occupied, marked);
      enter(neighbours & own);
      enter(neighbours - own);
      enter(landings);
      frontier |= landings;
    }
    Cells reached = frontier;
    for (int hop = 0; hop < 3; ++hop) {
      if (chains_ && frontier.any()) {
        frontier = onward_.landings(frontier, position.occupied, marked) - reached;
        reached |= frontier;
        count(entry, frontier.count());
      }
      ++entry;
    }
    enter(reached & target);
  }

 private:
  // The cosines that part the headings: ahead, aslant and sideways.
  static constexpr double kAhead = 0.8;
  static constexpr double kAslant = 0.3;

  /// The part of a movement whose cosines with the course lie in a range.
  static Movement between(const Grid& grid, Movement movement, Point course, double low,
                          double high) {
    const auto is_outside = [&](Point way) {
      const double a = grid.squared_distance(way, {});
      const double b = grid.squared_distance(course, {});
      const double cosine = (a + b - grid.squared_distance(way, course)) / (2 * std::sqrt(a * b));
      return cosine <= low || cosine > high;
    };
    std::erase_if(movement.steps, is_outside);
    std::erase_if(movement.jump_directions, is_outside);
    return movement;
  }

  MoveGenerator<kBits> onward_;
  bool chains_;
  std::array<MoveGenerator<kBits>, 3> headings_;
};

}  // namespace ludolab::race
