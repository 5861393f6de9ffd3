#pragma once

#include <array>
#include <cstdint>

#include "ludolab/core/games/xiangqi/army.hpp"
#include "ludolab/core/games/xiangqi/geometry.hpp"

namespace ludolab::xiangqi {

/// The pieces, and what they attack.
class Board {
 public:
  [[nodiscard]] Kind at(int cell) const { return kinds_at_[cell]; }
  [[nodiscard]] Cells pieces(Seat seat) const { return seats_[seat]; }
  [[nodiscard]] Cells pieces(Seat seat, Kind kind) const { return seats_[seat] & kinds_[kind]; }
  [[nodiscard]] Cells occupied() const { return seats_[0] | seats_[1]; }
  [[nodiscard]] const Army& army(Seat seat) const { return armies_[seat]; }
  [[nodiscard]] int general(Seat seat) const { return armies_[seat].cell(kGeneral, 0); }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  /// The seat must have fewer of the kind than kFullArmy.
  void put(Seat seat, Kind kind, int cell) {
    toggle(seat, kind, cell);
    toggle_lines(cell);
    kinds_at_[cell] = kind;
    armies_[seat].add(kind, cell);
  }

  /// Moves a piece, and returns the kind that it captured, or kEmpty.
  Kind move(Seat seat, int from, int to) {
    const Kind kind = at(from);
    const Kind victim = at(to);
    if (victim == kEmpty) {
      toggle_lines(to);
    } else {
      toggle(1 - seat, victim, to);
      armies_[1 - seat].remove(victim, to);
    }
    toggle_lines(from);
    const Cells both = kGeometry.cell[from] | kGeometry.cell[to];
    seats_[seat] ^= both;
    kinds_[kind] ^= both;
    hash_ ^= kGeometry.keys[seat][kind][from] ^ kGeometry.keys[seat][kind][to];
    kinds_at_[from] = kEmpty;
    kinds_at_[to] = kind;
    armies_[seat].move(from, to);
    return victim;
  }

  /// Calls `visit(kind, cell, attacks)` for a seat's pieces of these kinds, in no fixed order.
  template <Kind... kKinds, class Visit>
  void for_each_attack(Seat seat, Visit&& visit) const {
    const auto visit_kind = [&]<Kind kKind>() {
      for (int index = 0; index < kFullArmy[kKind]; ++index) {
        if (const int cell = armies_[seat].cell(kKind, index); cell != kOffBoard) {
          visit(kKind, cell, attacks<kKind>(seat, cell));
        }
      }
    };
    (visit_kind.template operator()<kKinds>(), ...);
  }

  /// Returns the cells that a piece attacks, whoever stands on them.
  template <Kind kKind>
  [[nodiscard]] Cells attacks(Seat seat, int from) const {
    if constexpr (kKind == kChariot || kKind == kCannon) {
      return slide(from, kKind == kChariot ? &Slides::chariot : &Slides::cannon);
    } else if constexpr (kKind == kHorse) {
      return kGeometry.horse[from][Neighbours(occupied(), from).straight()];
    } else if constexpr (kKind == kElephant) {
      return kGeometry.elephant[from][Neighbours(occupied(), from).diagonal()];
    } else if constexpr (kKind == kSoldier) {
      return kGeometry.soldier[seat][from];
    } else {
      return kKind == kAdvisor ? kGeometry.advisor[from] : kGeometry.general[from];
    }
  }

  /// Returns a piece's pseudo-legal destinations.
  template <Kind kKind>
  [[nodiscard]] Cells reach(Seat seat, int from) const {
    return attacks<kKind>(seat, from) & ~seats_[seat];
  }

  [[nodiscard]] Cells reach(Seat seat, int from) const {
    return attacks_of_any(seat, from) & ~seats_[seat];
  }

  /// Whether `seat`'s general would be attacked on `cell`, with these cells occupied and the enemy
  /// pieces in `captured` gone. The enemy general attacks it along an open file.
  [[nodiscard]] bool exposed(Seat seat, int cell, Cells occupied, Cells captured) const {
    const Cells enemies = seats_[1 - seat] & ~captured;
    bool attacked = (kGeometry.soldier_sources[1 - seat][cell] & kinds_[kSoldier] & enemies) != 0;
    for_each_cell(potential_attackers(cell) & enemies, [&](int enemy) {
      attacked |= count(kGeometry.between[enemy][cell] & occupied) == screens_needed(enemy);
    });
    return attacked;
  }

  /// Whether `seat` could recapture on `cell` after the piece on `from` has captured there. Pins
  /// are ignored.
  [[nodiscard]] bool is_guarded(Seat seat, int cell, int from) const {
    return attackers(seat, cell, occupied() ^ kGeometry.cell[from]) != 0;
  }

  /// Returns `seat`'s pieces that could capture on `cell`, if only those in `occupied` were left.
  /// Pins are ignored.
  [[nodiscard]] Cells attackers(Seat seat, int cell, Cells occupied) const {
    Cells sliders = 0;
    for (const Kind kind : {kChariot, kCannon}) {
      for (const int from : {armies_[seat].cell(kind, 0), armies_[seat].cell(kind, 1)}) {
        const int screens = count(kGeometry.between[cell][from] & occupied);
        sliders |= kGeometry.cell[screens == (kind == kCannon ? 1 : 0) ? from : kOffBoard];
      }
    }
    const unsigned corners = Neighbours(occupied, cell).diagonal();
    return seats_[seat] & occupied &
           ((sliders & kGeometry.lines[cell]) |
            (kGeometry.horse_sources[cell][corners] & kinds_[kHorse]) |
            (kGeometry.soldier_sources[seat][cell] & kinds_[kSoldier]) |
            (kGeometry.elephant[cell][corners] & kinds_[kElephant]) |
            (kGeometry.advisor[cell] & kinds_[kAdvisor]) |
            (kGeometry.general[cell] & kinds_[kGeneral]));
  }

  /// Whether the cell holds a piece of `seat` that could go to `to`, if pins did not count.
  [[nodiscard]] bool is_pseudo_legal(Seat seat, int from, int to) const {
    return (seats_[seat] & kGeometry.cell[from]) != 0 &&
           (reach(seat, from) & kGeometry.cell[to]) != 0;
  }

  /// Whether a move leaves the mover's general unattacked.
  [[nodiscard]] bool is_safe(Seat seat, int from, int to) const {
    const Cells landing = kGeometry.cell[to];
    return !exposed(seat, from == general(seat) ? to : general(seat),
                    (occupied() ^ kGeometry.cell[from]) | landing, landing);
  }

  [[nodiscard]] bool in_check(Seat seat) const {
    return exposed(seat, general(seat), occupied(), 0);
  }

  /// Returns the pieces of both sides that would attack `cell`, given the right occupancy in
  /// between. Soldiers, advisors and elephants are left out.
  [[nodiscard]] Cells potential_attackers(int cell) const {
    return (kGeometry.lines[cell] & (kinds_[kChariot] | kinds_[kCannon] | kinds_[kGeneral])) |
           (kGeometry.horse[cell][0] & kinds_[kHorse]);
  }

  [[nodiscard]] int screens_needed(int attacker) const { return at(attacker) == kCannon ? 1 : 0; }

 private:
  [[nodiscard]] Cells attacks_of_any(Seat seat, int from) const {
    switch (at(from)) {
      case kChariot:
        return attacks<kChariot>(seat, from);
      case kCannon:
        return attacks<kCannon>(seat, from);
      case kHorse:
        return attacks<kHorse>(seat, from);
      case kSoldier:
        return attacks<kSoldier>(seat, from);
      case kElephant:
        return attacks<kElephant>(seat, from);
      case kAdvisor:
        return attacks<kAdvisor>(seat, from);
      default:
        return attacks<kGeneral>(seat, from);
    }
  }

  [[nodiscard]] Cells slide(int from, std::uint16_t Slides::*piece) const {
    const Cross& cross = kGeometry.cross[from];
    const unsigned in_rank = kGeometry.along_rank[cross.file][ranks_[cross.rank]].*piece;
    const unsigned in_file = kGeometry.along_file[cross.rank][files_[cross.file]].*piece;
    return (kGeometry.on_every_rank[in_rank] & cross.rank_cells) |
           (kGeometry.on_every_file[in_file] & cross.file_cells);
  }

  void toggle(Seat seat, Kind kind, int cell) {
    seats_[seat] ^= kGeometry.cell[cell];
    kinds_[kind] ^= kGeometry.cell[cell];
    hash_ ^= kGeometry.keys[seat][kind][cell];
  }

  void toggle_lines(int cell) {
    const Cross& cross = kGeometry.cross[cell];
    ranks_[cross.rank] ^= 1U << cross.file;
    files_[cross.file] ^= 1U << cross.rank;
  }

  std::array<Cells, 2> seats_{};
  std::array<Cells, kGeneral + 1> kinds_{};
  std::array<Army, 2> armies_;
  std::uint64_t hash_ = 0;  ///< a Zobrist hash, updated incrementally
  // The occupancy of each line, which indexes the tables of slides.
  std::array<std::uint16_t, kRanks> ranks_{};
  std::array<std::uint16_t, kFiles> files_{};
  std::array<Kind, kCells> kinds_at_{};
};

}  // namespace ludolab::xiangqi
