#pragma once

#include <array>
#include <cstdint>

#include "ludolab/core/games/xiangqi/geometry.hpp"

namespace ludolab::xiangqi {

/// The pieces, and what they attack.
class Board {
 public:
  [[nodiscard]] Kind at(int cell) const { return kinds_at_[cell]; }
  [[nodiscard]] Cells pieces(Seat seat) const { return seats_[seat]; }
  [[nodiscard]] Cells pieces(Seat seat, Kind kind) const { return seats_[seat] & kinds_[kind]; }
  [[nodiscard]] Cells occupied() const { return seats_[0] | seats_[1]; }
  [[nodiscard]] int general(Seat seat) const { return generals_[seat]; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  void put(Seat seat, Kind kind, int cell) {
    toggle(seat, kind, cell);
    kinds_at_[cell] = kind;
    generals_[seat] = kind == kGeneral ? static_cast<std::uint8_t>(cell) : generals_[seat];
  }

  /// Moves a piece, and returns the kind that it captured, or kEmpty.
  Kind move(Seat seat, int from, int to) {
    const Kind kind = at(from);
    const Kind victim = at(to);
    if (victim != kEmpty) {
      toggle(1 - seat, victim, to);
    }
    toggle(seat, kind, from);
    kinds_at_[from] = kEmpty;
    put(seat, kind, to);
    return victim;
  }

  /// Returns a piece's pseudo-legal destinations.
  template <Kind kKind>
  [[nodiscard]] Cells reach(Seat seat, int from) const {
    return attacks<kKind>(seat, from) & ~seats_[seat];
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
    const Cells own = seats_[seat] & occupied;
    const Cells target = kGeometry.cell[cell];
    Cells found = kGeometry.soldier_sources[seat][cell] & kinds_[kSoldier];
    for_each_cell(potential_attackers(cell) & own & ~kinds_[kGeneral], [&](int from) {
      const bool attacks = count(kGeometry.between[from][cell] & occupied) == screens_needed(from);
      found |= attacks ? kGeometry.cell[from] : 0;
    });
    if (!has_crossed(seat, cell)) {
      for_each_cell(kinds_[kAdvisor] & own, [&](int from) {
        found |= (kGeometry.advisor[from] & target) != 0 ? kGeometry.cell[from] : 0;
      });
      for_each_cell(kGeometry.elephant[cell].open[0] & kinds_[kElephant] & own, [&](int from) {
        found |= (occupied & kGeometry.cell[(from + cell) / 2]) == 0 ? kGeometry.cell[from] : 0;
      });
      found |= (kGeometry.general[general(seat)] & target) != 0 ? kinds_[kGeneral] : 0;
    }
    return found & own & ~target;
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
           (kGeometry.horse[cell].open[0] & kinds_[kHorse]);
  }

  [[nodiscard]] int screens_needed(int attacker) const { return at(attacker) == kCannon ? 1 : 0; }

 private:
  template <Kind kKind>
  [[nodiscard]] Cells attacks(Seat seat, int from) const {
    if constexpr (kKind == kChariot || kKind == kCannon) {
      return slide(from, kKind == kChariot ? &Slides::chariot : &Slides::cannon);
    } else if constexpr (kKind == kHorse || kKind == kElephant) {
      return leap(kKind == kHorse ? kGeometry.horse[from] : kGeometry.elephant[from]);
    } else if constexpr (kKind == kSoldier) {
      return kGeometry.soldier[seat][from];
    } else {
      return kKind == kAdvisor ? kGeometry.advisor[from] : kGeometry.general[from];
    }
  }

  [[nodiscard]] Cells slide(int from, std::uint16_t Slides::*piece) const {
    const int file = file_of(from);
    const int rank = rank_of(from);
    const auto in_rank = static_cast<unsigned>(occupied() >> (rank * kFiles)) % (1U << kFiles);
    const auto in_file = static_cast<unsigned>(transposed_ >> (file * kRanks)) % (1U << kRanks);
    return (Cells{kGeometry.along_rank[file][in_rank].*piece} << (rank * kFiles)) |
           (kGeometry.on_first_file[kGeometry.along_file[rank][in_file].*piece] << file);
  }

  [[nodiscard]] Cells leap(const Leaps& leaps) const {
    unsigned blocked = 0;
    for (unsigned way = 0; way < leaps.in_the_way.size(); ++way) {
      blocked |= (at(leaps.in_the_way[way]) != kEmpty ? 1U : 0U) << way;
    }
    return leaps.open[blocked];
  }

  void toggle(Seat seat, Kind kind, int cell) {
    seats_[seat] ^= kGeometry.cell[cell];
    kinds_[kind] ^= kGeometry.cell[cell];
    transposed_ ^= kGeometry.transposed[cell];
    hash_ ^= mix((cell * 8 + kind) * 2 + seat);
  }

  std::array<Cells, 2> seats_{};
  std::array<Cells, kGeneral + 1> kinds_{};
  Cells transposed_ = 0;    ///< a rotated bitboard of the occupancy, for lookups by file
  std::uint64_t hash_ = 0;  ///< a Zobrist hash, updated incrementally
  std::array<Kind, kCells> kinds_at_{};
  std::array<std::uint8_t, 2> generals_{};
};

}  // namespace ludolab::xiangqi
