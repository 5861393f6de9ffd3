#pragma once

#include "ludolab/core/games/xiangqi/board.hpp"

namespace ludolab::xiangqi {

/// A legal move generator. It finds checks and pins once, so that most pieces need no legality
/// test. Only the moves of the general and of pinned pieces, or all moves in check, are tested
/// singly.
class MoveGenerator {
 public:
  MoveGenerator(const Board& board, Seat seat) : board_(board), seat_(seat) {
    const int general = board.general(seat);
    bool in_check =
        (kGeometry.soldier_sources[1 - seat][general] & board.pieces(1 - seat, kSoldier)) != 0;
    for_each_cell(board.potential_attackers(general) & board.pieces(1 - seat), [&](int enemy) {
      const Cells between = kGeometry.between[enemy][general];
      const int spare = count(between & board.occupied()) - board.screens_needed(enemy);
      in_check |= spare == 0;
      pinned_ |= spare == 1 ? between : 0;
      screens_ |= spare < 0 ? between : 0;
    });
    pinned_ = in_check ? ~Cells{0} : pinned_ | kGeometry.cell[general];
  }

  /// Calls `visit(from, destinations)` for each piece until it returns true, and returns whether it
  /// did.
  template <class Visit>
  bool any_piece(Cells wanted, Visit&& visit) const {
    return any_of<kSoldier>(wanted, visit) || any_of<kHorse>(wanted, visit) ||
           any_of<kChariot>(wanted, visit) || any_of<kCannon>(wanted, visit) ||
           any_of<kElephant>(wanted, visit) || any_of<kAdvisor>(wanted, visit) ||
           any_of<kGeneral>(wanted, visit);
  }

  template <class Visit>
  void for_each_piece(Cells wanted, Visit&& visit) const {
    any_piece(wanted, [&](int from, Cells destinations) {
      visit(from, destinations);
      return false;
    });
  }

  [[nodiscard]] bool can_reach(Cells wanted) const {
    return any_piece(wanted, [](int /*from*/, Cells destinations) { return destinations != 0; });
  }

 private:
  template <Kind kKind, class Visit>
  bool any_of(Cells wanted, Visit& visit) const {
    for (Cells pieces = board_.pieces(seat_, kKind); pieces != 0; pieces &= pieces - 1) {
      const int from = lowest(pieces);
      const Cells reach = board_.reach<kKind>(seat_, from) & wanted;
      const bool pinned = (pinned_ & kGeometry.cell[from]) != 0;
      if (visit(from, pinned ? safe_among(from, reach) : reach & ~screens_)) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] Cells safe_among(int from, Cells destinations) const {
    Cells safe = 0;
    for_each_cell(destinations, [&](int to) {
      safe |= board_.is_safe(seat_, from, to) ? kGeometry.cell[to] : 0;
    });
    return safe;
  }

  const Board& board_;
  Seat seat_;
  Cells pinned_ = 0;   ///< pieces whose leaving might expose the general; in check, all of them
  Cells screens_ = 0;  ///< empty cells where a piece would give an enemy cannon its screen
};

}  // namespace ludolab::xiangqi
