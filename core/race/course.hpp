#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/race/mover.hpp"
#include "ludolab/core/race/rules.hpp"

namespace ludolab::race {

/// Where the pieces stand, both as sets and as a list. A piece keeps its index all game long.
template <int kBits>
struct Position {
  Bitboard<kBits> occupied;
  std::array<Bitboard<kBits>, kMaxSeats> owned;
  std::array<std::uint8_t, kMaxPieces> cell_of{};
  std::array<std::uint8_t, kMaxSeats> arrived{};  ///< pieces in their targets
};

/// A game's rules laid on bitboards: the masks and tables that never change during play.
template <int kBits>
class Course {
 public:
  using Cells = Bitboard<kBits>;

  struct Piece {
    int index;
    int army;
    Seat seat;
    int movement;
    Cells target;
  };

  struct Camps {
    Cells home;
    Cells target;
  };

  explicit Course(Rules rules)
      : rules_(std::move(rules)), board_(cells_of<kBits>(rules_.grid, rules_.grid.points)) {
    for (const Movement& movement : rules_.movements) {
      movers_.emplace_back(rules_.grid, movement);
    }
    for (int index = 0; index < std::ssize(rules_.armies); ++index) {
      const Army& army = rules_.armies[index];
      const Cells target = cells_of<kBits>(rules_.grid, army.target);
      camps_[army.seat].home |= cells_of<kBits>(rules_.grid, army.start);
      camps_[army.seat].target |= target;
      for (std::size_t copy = 0; copy < army.start.size(); ++copy) {
        pieces_.push_back(
            {static_cast<int>(pieces_.size()), index, army.seat, army.movement, target});
      }
      first_piece_[army.seat + 1] = pieces_.size();
    }
  }

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Grid& grid() const { return rules_.grid; }
  [[nodiscard]] Cells board() const { return board_; }
  [[nodiscard]] const Camps& camps(Seat seat) const { return camps_[seat]; }
  [[nodiscard]] const Mover<kBits>& mover(const Piece& piece) const {
    return movers_[piece.movement];
  }

  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  [[nodiscard]] std::span<const Piece> pieces(Seat seat) const {
    return pieces().subspan(first_piece_[seat], first_piece_[seat + 1] - first_piece_[seat]);
  }

  /// One of `seat`'s pieces must stand on the cell.
  [[nodiscard]] const Piece& piece_on(const Position<kBits>& position, Seat seat, int cell) const {
    const std::uint8_t* const cells = position.cell_of.data();
    const void* const found =
        std::memchr(cells + first_piece_[seat], cell, kMaxPieces - first_piece_[seat]);
    return pieces_[static_cast<const std::uint8_t*>(found) - cells];
  }

  /// Where a piece can go, before the rules that forbid some moves.
  [[nodiscard]] Cells destinations(const Position<kBits>& position, const Piece& piece) const {
    return mover(piece).destinations(position.cell_of[piece.index], position.occupied);
  }

 private:
  Rules rules_;
  Cells board_;
  std::vector<Mover<kBits>> movers_;
  std::vector<Piece> pieces_;
  std::array<std::size_t, kMaxSeats + 1> first_piece_{};
  std::array<Camps, kMaxSeats> camps_{};
};

}  // namespace ludolab::race
