#pragma once

#include <array>

#include "ludolab/core/games/race/compiled_rules.hpp"
#include "ludolab/eval/features.hpp"

namespace ludolab::race {

inline constexpr FeatureTable kFormationTable = {
    "formation", 2 * 13, "neighbours, jumps and chains, by their direction and by turn"};

/// Keeps the directions whose cosine with `forward` is above `low` and at most `high`.
Movement sector_of(const Grid& grid, Movement movement, Point forward, double low, double high);

/// Counts a group's neighbours, jumps and chains, by their direction relative to the goal.
template <int kBits>
class Formation {
 public:
  using Cells = Bitboard<kBits>;

  /// `forward` is the direction in which the group travels.
  [[gnu::cold, gnu::noinline]] Formation(const Grid& grid, const Movement& movement, Point forward)
      : onward_(grid, sector_of(grid, movement, forward, kAslant, 2)),
        chains_(movement.chains),
        headings_{
            MoveGenerator<kBits>(grid, sector_of(grid, movement, forward, kAhead, 2)),
            MoveGenerator<kBits>(grid, sector_of(grid, movement, forward, kAslant, kAhead)),
            MoveGenerator<kBits>(grid, sector_of(grid, movement, forward, -kAslant, kAslant))} {}

  /// `first` is the table's first entry, and `piece` any of the group.
  template <class Count>
  void look_up(const CompiledRules<kBits>& compiled, const Position<kBits>& position,
               const typename CompiledRules<kBits>::Piece& piece, Cells group, bool to_move,
               std::size_t first, Count&& count) const {
    const Cells own = position.owned[piece.seat];
    const Cells jumpable = compiled.jumpable(position, piece);
    const Cells target = compiled.camps(piece.seat).target;
    std::size_t entry = first + (to_move ? 0 : kFormationTable.size / 2);
    const auto enter = [&](Cells cells) { count(entry++, cells.count()); };

    const Cells outside = group - target;
    Cells frontier;
    for (const MoveGenerator<kBits>& heading : headings_) {
      const Cells neighbours = heading.steps(outside) & position.occupied;
      const Cells landings = heading.landings(outside, position.occupied, jumpable);
      enter(neighbours & own);
      enter(neighbours - own);
      enter(landings);
      frontier |= landings;
    }
    Cells reached = frontier;
    for (int hop = 0; hop < 3; ++hop) {
      if (chains_ && frontier.any()) {
        frontier = onward_.landings(frontier, position.occupied, jumpable) - reached;
        reached |= frontier;
        count(entry, frontier.count());
      }
      ++entry;
    }
    enter(reached & target);
  }

 private:
  // The cosines that separate the three sectors: ahead, aslant and sideways.
  static constexpr double kAhead = 0.8;
  static constexpr double kAslant = 0.3;

  MoveGenerator<kBits> onward_;
  bool chains_;
  std::array<MoveGenerator<kBits>, 3> headings_;
};

}  // namespace ludolab::race
