#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "ludolab/core/games/xiangqi/xiangqi.hpp"
#include "ludolab/eval/features.hpp"

// Each function calls `enter(entry)` for one seat's active entries in `kTables`. Mirror images
// share an entry.

namespace ludolab::xiangqi::tables {

inline constexpr auto kTables = std::to_array<FeatureTable>({
    {"cells", 7 * 50, "each kind of piece on each cell"},
    {"mobility", 3 * 18, "chariots, cannons and horses by the cells that they reach"},
    {"siege", 4 * 6 * 54, "attackers on the far six ranks, by the enemy general and advisors"},
    {"palace", 6 * 32 * 2, "the cells of the general and the advisors, and a central elephant"},
    {"guards", 9 * 27, "advisors and elephants, by the enemy's chariots, cannons and horses"},
    {"aimed", 2 * 2 * 16, "chariots and cannons in line with the general, by what is between"},
    {"threats", 2 * 2 * 3 * 8, "attacks on pieces, by turn, guard, attacker and victim"},
    {"forces", 27 * 4 * 27, "its chariots, cannons, horses and soldiers, against the enemy's"},
});

inline constexpr int kCentre = kFiles / 2;

consteval std::size_t start(std::string_view name) { return start_of(kTables, name); }

constexpr int folded(int cell) { return std::min(file_of(cell), kFiles - 1 - file_of(cell)); }

/// Counts a cell's file from the edge nearer to `general` or, if the general is central, nearer to
/// the cell.
constexpr int file_beside(int general, int cell) {
  if (file_of(general) == kCentre) {
    return folded(cell);
  }
  return file_of(general) < kCentre ? file_of(cell) : kFiles - 1 - file_of(cell);
}

/// The enemy general's cell, and how many advisors it has.
struct Target {
  int general;
  int advisors;

  static Target of(const Board& board, Seat seat) {
    return {board.general(1 - seat), board.army(1 - seat).count(kAdvisor)};
  }
};

template <class Enter>
void read_piece(Seat seat, Kind kind, int cell, Target target, Enter&& enter) {
  enter(start("cells") + ((kind - 1) * 50 + rank_for(seat, cell) * 5 + folded(cell)));
  if (const int rank = rank_for(1 - seat, cell); kind <= kSoldier && rank < 6) {
    const int besieged = (file_of(target.general) == kCentre ? 0 : 3) + target.advisors;
    enter(start("siege") +
          (((kind - 1) * 6 + besieged) * 54 + rank * kFiles + file_beside(target.general, cell)));
  }
}

template <class Enter>
void read_mobility(Kind kind, int moves, Enter&& enter) {
  enter(start("mobility") + ((kind - 1) * 18 + moves));
}

template <class Enter>
void read_threat(const Xiangqi::State& state, Seat seat, int cell, int victim, Enter&& enter) {
  const Board& board = state.board;
  const int danger =
      (state.side == seat ? 2 : 0) + (board.is_guarded(1 - seat, victim, cell) ? 1 : 0);
  enter(start("threats") + ((danger * 3 + board.at(cell) - 1) * 8 + board.at(victim)));
}

/// For a chariot or a cannon in line with the enemy general.
template <class Enter>
void read_aim(const Board& board, Seat seat, int cell, Enter&& enter) {
  const int general = board.general(1 - seat);
  const auto screens = [&](Seat owner) {
    return std::min(count(kGeometry.between[cell][general] & board.pieces(owner)), 3);
  };
  const int line = (board.at(cell) - 1) * 2 + (file_of(cell) == file_of(general) ? 0 : 1);
  enter(start("aimed") + (line * 16 + screens(seat) * 4 + screens(1 - seat)));
}

/// The cells of a seat's general and advisors, and whether an elephant stands in front of them.
struct Palace {
  int general;
  std::array<int, 2> advisors;
  bool has_elephant;

  static Palace of(const Board& board, Seat seat) {
    const Army& army = board.army(seat);
    const int front = kCentre + kFiles * (seat == 0 ? 2 : kRanks - 3);
    return {board.general(seat),
            {army.cell(kAdvisor, 0), army.cell(kAdvisor, 1)},
            board.at(front) == kElephant};
  }
};

template <class Enter>
void read_palace(Seat seat, const Palace& palace, Enter&& enter) {
  int advisors = 0;
  for (const int cell : palace.advisors) {
    if (cell != kOffBoard) {
      const int place =
          1 << ((rank_for(seat, cell) * 3 + file_beside(palace.general, cell) - 3) / 2);
      // Beside a central general, the second advisor of a rank takes the far cell.
      advisors |= (advisors & place) != 0 ? place << 1 : place;
    }
  }
  const int general =
      rank_for(seat, palace.general) * 2 + (file_of(palace.general) == kCentre ? 0 : 1);
  enter(start("palace") + ((general * 32 + advisors) * 2 + (palace.has_elephant ? 1 : 0)));
}

template <class Enter>
void read_material(const Army& own, const Army& enemy, Enter&& enter) {
  const auto officers = [](const Army& army) {
    return army.count(kChariot) * 9 + army.count(kCannon) * 3 + army.count(kHorse);
  };
  enter(start("guards") +
        ((own.count(kAdvisor) * 3 + own.count(kElephant)) * 27 + officers(enemy)));
  enter(start("forces") +
        ((officers(own) * 4 + std::min(own.count(kSoldier), 3)) * 27 + officers(enemy)));
}

}  // namespace ludolab::xiangqi::tables
