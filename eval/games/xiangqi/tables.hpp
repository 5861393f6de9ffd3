#pragma once

#include <algorithm>
#include <array>

#include "ludolab/core/games/xiangqi/xiangqi.hpp"
#include "ludolab/eval/features.hpp"

namespace ludolab::xiangqi {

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

/// Finds one seat's active entries in `kTables`. Mirror images share an entry.
template <class Count>
class TableReader {
 public:
  TableReader(const Xiangqi::State& state, Seat seat, Count& count)
      : board_(state.board),
        seat_(seat),
        to_move_(state.side == seat),
        target_(board_.general(1 - seat)),
        besieged_(3 * (file_of(target_) == kCentre ? 0 : 1) + up_to(2, 1 - seat, kAdvisor)),
        count_(count) {}

  void read() {
    read_officers<kChariot>();
    read_officers<kCannon>();
    read_officers<kHorse>();
    for_each_cell(board_.pieces(seat_, kSoldier), [&](int cell) { read_siege(kSoldier, cell); });
    for_each_cell(board_.pieces(seat_), [&](int cell) {
      enter<start("cells")>((board_.at(cell) - 1) * 50 + rank_for(seat_, cell) * 5 + folded(cell));
    });
    read_palace();
    const int enemies = officers(1 - seat_);
    enter<start("guards")>((up_to(2, seat_, kAdvisor) * 3 + up_to(2, seat_, kElephant)) * 27 +
                           enemies);
    enter<start("forces")>((officers(seat_) * 4 + up_to(3, seat_, kSoldier)) * 27 + enemies);
  }

 private:
  static constexpr int kCentre = kFiles / 2;

  static consteval std::size_t start(std::string_view name) { return start_of(kTables, name); }
  static int folded(int cell) { return std::min(file_of(cell), kFiles - 1 - file_of(cell)); }

  template <std::size_t kStart>
  void enter(int index) {
    count_(kStart + index, 1);
  }

  [[nodiscard]] int up_to(int most, Seat seat, Kind kind) const {
    return std::min(count(board_.pieces(seat, kind)), most);
  }

  [[nodiscard]] int officers(Seat seat) const {
    return up_to(2, seat, kChariot) * 9 + up_to(2, seat, kCannon) * 3 + up_to(2, seat, kHorse);
  }

  /// Counts a cell's file from the edge nearer to `general` or, if the general is central, nearer
  /// to the cell.
  static int file_beside(int general, int cell) {
    if (file_of(general) == kCentre) {
      return folded(cell);
    }
    return file_of(general) < kCentre ? file_of(cell) : kFiles - 1 - file_of(cell);
  }

  template <Kind kKind>
  void read_officers() {
    for_each_cell(board_.pieces(seat_, kKind), [&](int cell) {
      const Cells reach = board_.reach<kKind>(seat_, cell);
      enter<start("mobility")>((kKind - 1) * 18 + count(reach));
      read_siege(kKind, cell);
      for_each_cell(reach & board_.pieces(1 - seat_), [&](int victim) {
        const int danger =
            (to_move_ ? 2 : 0) + (board_.is_guarded(1 - seat_, victim, cell) ? 1 : 0);
        enter<start("threats")>((danger * 3 + kKind - 1) * 8 + board_.at(victim));
      });
      if (kKind != kHorse && (kGeometry.lines[target_] & kGeometry.cell[cell]) != 0) {
        const auto screens = [&](Seat seat) {
          return std::min(count(kGeometry.between[cell][target_] & board_.pieces(seat)), 3);
        };
        const int line = (kKind - 1) * 2 + (file_of(cell) == file_of(target_) ? 0 : 1);
        enter<start("aimed")>(line * 16 + screens(seat_) * 4 + screens(1 - seat_));
      }
    });
  }

  void read_siege(Kind kind, int cell) {
    if (const int rank = rank_for(1 - seat_, cell); rank < 6) {
      enter<start("siege")>(((kind - 1) * 6 + besieged_) * 54 + rank * kFiles +
                            file_beside(target_, cell));
    }
  }

  void read_palace() {
    const int general = board_.general(seat_);
    int advisors = 0;
    for_each_cell(board_.pieces(seat_, kAdvisor), [&](int cell) {
      const int place = 1 << ((rank_for(seat_, cell) * 3 + file_beside(general, cell) - 3) / 2);
      // Beside a central general, the second advisor of a rank takes the far cell.
      advisors |= (advisors & place) != 0 ? place << 1 : place;
    });
    const int front = kCentre + kFiles * (seat_ == 0 ? 2 : kRanks - 3);
    const int general_place = rank_for(seat_, general) * 2 + (file_of(general) == kCentre ? 0 : 1);
    enter<start("palace")>((general_place * 32 + advisors) * 2 +
                           (board_.at(front) == kElephant ? 1 : 0));
  }

  const Board& board_;
  Seat seat_;
  bool to_move_;
  int target_;    ///< the enemy general's cell
  int besieged_;  ///< encodes whether that general is central, and its advisors
  Count& count_;
};

}  // namespace ludolab::xiangqi
