#pragma once

#include "ludolab/core/games/xiangqi/attackers.hpp"
#include "ludolab/core/games/xiangqi/board.hpp"

namespace ludolab::xiangqi {

/// A legal move generator. It finds checks and pins once, so that most pieces need no legality
/// test. Only the general's moves are tested singly.
class MoveGenerator {
 public:
  MoveGenerator(const Board& board, Seat seat)
      : board_(board),
        seat_(seat),
        general_(board.general(seat)),
        aiming_(board.potential_attackers(general_) & board.pieces(1 - seat)) {
    bool in_check = checking_soldiers() != 0;
    for_each_cell(aiming_, [&](int enemy) {
      const Cells between = kGeometry.between[enemy][general_];
      const int spare = count(between & board.occupied()) - board.screens_needed(enemy);
      in_check |= spare == 0;
      pinned_ |= spare == 1 ? between : 0;
      screens_ |= spare < 0 ? between : 0;
    });
    pinned_ = in_check ? ~Cells{0} : pinned_;
  }

  /// Calls `visit(from, destinations)` for each piece until it returns true, and returns whether it
  /// did.
  template <class Visit>
  bool any_piece(Cells wanted, Visit&& visit) const {
    return any_of<kSoldier>(wanted, visit) || any_of<kHorse>(wanted, visit) ||
           any_of<kChariot>(wanted, visit) || any_of<kCannon>(wanted, visit) ||
           any_of<kElephant>(wanted, visit) || any_of<kAdvisor>(wanted, visit) ||
           visit(general_, general_moves(wanted));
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

  /// Calls `visit(from, to)` for each capture, in no fixed order. Few pieces have one, so those are
  /// first picked out without branches.
  template <class Visit>
  void for_each_capture(Visit&& visit) const {
    const Cells enemies = board_.pieces(1 - seat_);
    Attackers attackers;
    board_.for_each_attack<kChariot, kCannon, kHorse, kSoldier, kElephant, kAdvisor>(
        seat_, [&](Kind /*kind*/, int from, Cells cells) { attackers.add(from, cells & enemies); });
    attackers.add(general_, general_moves(enemies));
    for (const auto& [victims, from] : attackers.list()) {
      const bool pinned = from != general_ && (pinned_ & kGeometry.cell[from]) != 0;
      for_each_cell(pinned ? victims & safe_destinations(from) : victims,
                    [&, mover = from](int to) { visit(mover, to); });
    }
  }

  /// Counts as if no piece were pinned, and then corrects the few that are.
  [[nodiscard, gnu::flatten]] int count_moves() const {
    const Cells open = ~(board_.pieces(seat_) | screens_);
    int total = count(general_moves(~Cells{0}));
    board_.for_each_attack<kChariot, kCannon, kHorse, kSoldier, kElephant, kAdvisor>(
        seat_, [&](Kind /*kind*/, int /*from*/, Cells cells) { total += count(cells & open); });
    for_each_cell(pinned_ & board_.pieces(seat_) & ~kGeometry.cell[general_], [&](int from) {
      const Cells reach = board_.reach(seat_, from);
      total += count(reach & safe_destinations(from)) - count(reach & open);
    });
    return total;
  }

 private:
  template <Kind kKind, class Visit>
  bool any_of(Cells wanted, Visit& visit) const {
    for (Cells pieces = board_.pieces(seat_, kKind); pieces != 0; pieces &= pieces - 1) {
      const int from = lowest(pieces);
      const Cells reach = board_.reach<kKind>(seat_, from) & wanted;
      const bool pinned = (pinned_ & kGeometry.cell[from]) != 0;
      if (visit(from, reach & (pinned ? safe_destinations(from) : ~screens_))) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] Cells checking_soldiers() const {
    return kGeometry.soldier_sources[1 - seat_][general_] & board_.pieces(1 - seat_, kSoldier);
  }

  /// Where a piece other than the general may land. For each enemy that aims at the general, it
  /// must take that enemy, or leave the wrong number of pieces in between.
  [[nodiscard]] Cells safe_destinations(int from) const {
    const Cells others = board_.occupied() ^ kGeometry.cell[from];
    Cells safe = ~Cells{0};
    for_each_cell(checking_soldiers(), [&](int soldier) { safe &= kGeometry.cell[soldier]; });
    for_each_cell(aiming_, [&](int enemy) {
      const Cells between = kGeometry.between[enemy][general_];
      const int spare = count(between & others) - board_.screens_needed(enemy);
      if (spare == 0) {
        safe &= (between & ~others) | kGeometry.cell[enemy];
      } else if (spare < 0) {
        safe &= ~between;
      }
    });
    return safe;
  }

  [[nodiscard]] Cells general_moves(Cells wanted) const {
    const Cells others = board_.occupied() ^ kGeometry.cell[general_];
    Cells safe = board_.reach<kGeneral>(seat_, general_) & wanted;
    for_each_cell(safe, [&](int to) {
      safe ^= kGeometry.cell[board_.exposed(seat_, to, others, 0) ? to : kOffBoard];
    });
    return safe;
  }

  const Board& board_;
  Seat seat_;
  int general_;
  Cells aiming_;       ///< enemies that would give check, given the right occupancy in between
  Cells pinned_ = 0;   ///< pieces whose leaving might expose the general; in check, all of them
  Cells screens_ = 0;  ///< empty cells where a piece would give an enemy cannon its screen
};

}  // namespace ludolab::xiangqi
