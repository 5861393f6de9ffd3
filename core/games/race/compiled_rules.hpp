#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/games/race/jump_chains.hpp"
#include "ludolab/core/games/race/move_generator.hpp"
#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// Where the pieces stand, both as sets and as a list. A piece keeps its index all game long.
template <int kBits>
struct Position {
  JumpChains::Set by_parity;  ///< the occupied cells, split by parity
  std::array<JumpChains::Set, kMaxSeats>
      jumpers;  ///< by seat, the cells of its pieces that can ever jump
  Bitboard<kBits> occupied;
  std::array<Bitboard<kBits>, kMaxSeats> owned;
  std::array<std::uint8_t, kMaxPieces> cell_of{};
  std::array<std::uint8_t, kMaxSeats> arrived{};  ///< pieces in their targets
  std::array<std::uint32_t, kMaxPieces / 32> on_board{};
  /// A Zobrist hash, updated incrementally.
  std::uint64_t board_hash = 0;

  [[nodiscard]] bool in_hand(int piece) const {
    return ((on_board[piece / 32] >> (piece % 32)) & 1) == 0;
  }
};

/// A game's rules compiled to bitboard masks and lookup tables, which never change during play.
template <int kBits>
class CompiledRules {
 public:
  using Cells = Bitboard<kBits>;

  struct Piece {
    int index;
    int army;
    Seat seat;
    int movement;
    bool must_jump;
    std::uint64_t jumper_mask;  ///< all ones if the piece can ever jump
    Cells target;
    Cells drop_cells;
  };

  struct Camps {
    Cells home;
    Cells target;
  };

  [[gnu::cold]] explicit CompiledRules(Rules rules)
      : rules_(std::move(rules)),
        board_(Cells::truncated(grid().cells_of(rules_.grid.points))),
        jump_chains_(rules_) {
    board_.for_each([&](int cell) {
      singles_[cell] = Cells::of(cell);
      keys_[cell] = combine(0, cell);
    });
    for (const Movement& movement : rules_.movements) {
      generators_.emplace_back(rules_.grid, movement);
    }
    for (int index = 0; index < std::ssize(rules_.armies); ++index) {
      const Army& army = rules_.armies[index];
      const Cells target = Cells::truncated(grid().cells_of(army.target));
      const Cells drop_cells = Cells::truncated(grid().cells_of(army.drop_cells));
      camps_[army.seat].home |= Cells::truncated(grid().cells_of(army.start)) | drop_cells;
      camps_[army.seat].target |= target;
      if (rules_.is_first_with_its_movement(index)) {
        one_of_each_movement_[army.seat].push_back(static_cast<int>(pieces_.size()));
      }
      first_of_army_.push_back(static_cast<int>(pieces_.size()));
      for (int copy = 0; copy < army.size(); ++copy) {
        pieces_.push_back({static_cast<int>(pieces_.size()), index, army.seat, army.movement,
                           rules_.movements[army.movement].compulsory,
                           rules_.movements[army.movement].jumps() ? UINT64_MAX : 0, target,
                           drop_cells});
      }
      first_piece_[army.seat + 1] = pieces_.size();
    }
  }

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Grid& grid() const { return rules_.grid; }
  [[nodiscard]] Seat next_seat(Seat seat) const { return seat + 1 == rules_.seats ? 0 : seat + 1; }
  [[nodiscard]] Cells board() const { return board_; }
  [[nodiscard]] Cells single(int cell) const { return singles_[cell]; }
  [[nodiscard]] const JumpChains& jump_chains() const { return jump_chains_; }
  [[nodiscard]] const Camps& camps(Seat seat) const { return camps_[seat]; }
  [[nodiscard]] const MoveGenerator<kBits>& generator(const Piece& piece) const {
    return generators_[piece.movement];
  }

  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  [[nodiscard]] std::span<const Piece> pieces(Seat seat) const {
    return pieces().subspan(first_piece_[seat], first_piece_[seat + 1] - first_piece_[seat]);
  }

  /// One of `seat`'s pieces must stand on the cell, and none be in hand.
  [[nodiscard]] const Piece& piece_on(const Position<kBits>& position, Seat seat, int cell) const {
    const std::uint8_t* const cells = position.cell_of.data();
    const void* const found =
        std::memchr(cells + first_piece_[seat], cell, kMaxPieces - first_piece_[seat]);
    return pieces_[static_cast<const std::uint8_t*>(found) - cells];
  }

  /// The army must have a piece in hand.
  [[nodiscard]] const Piece& piece_in_hand(const Position<kBits>& position, int army) const {
    const int first = first_of_army_[army];
    return *std::ranges::find_if(pieces().subspan(first),
                                 [&](const Piece& piece) { return position.in_hand(piece.index); });
  }

  void put(Position<kBits>& position, const Piece& piece, int cell) const {
    position.on_board[piece.index / 32] |= 1U << (piece.index % 32);
    arrive(position, piece, cell, effect_of(piece, cell));
  }

  void relocate(Position<kBits>& position, const Piece& piece, int cell) const {
    const Effect out = effect_of(piece, position.cell_of[piece.index]);
    const Effect in = effect_of(piece, cell);
    arrive(position, piece, cell,
           {out.by_parity ^ in.by_parity, out.cells ^ in.cells, out.hash ^ in.hash,
            in.arrivals - out.arrivals});
  }

  // Pseudo-legal destinations, which ignore the rules on trapping, blocking and forced jumps.

  [[nodiscard]] Cells jumps(const Position<kBits>& position, const Piece& piece) const {
    return generator(piece).jumps(position.cell_of[piece.index], position.occupied,
                                  jumpable(position, piece));
  }

  [[nodiscard]] bool can_jump_to(const Position<kBits>& position, const Piece& piece,
                                 int cell) const {
    return generator(piece)
        .jumps(position.cell_of[piece.index], position.occupied, jumpable(position, piece),
               Cells::of(cell))
        .has(cell);
  }

  /// Returns a superset of the cells of the seat's pieces that can jump now.
  [[nodiscard]] Cells jumpers(const Position<kBits>& position, Seat seat) const {
    Cells cells;
    for (const int index : one_of_each_movement_[seat]) {
      cells |= generator(pieces_[index])
                   .jump_origins(position.occupied, jumpable(position, pieces_[index]));
    }
    return cells & position.owned[seat];
  }

  [[nodiscard]] Cells destinations(const Position<kBits>& position, const Piece& piece) const {
    return jumps(position, piece) |
           (generator(piece).steps(position.cell_of[piece.index]) - position.occupied);
  }

  /// Returns where one more jump can land, once a chain has brought the piece to `cell`.
  [[nodiscard]] Cells landings(const Position<kBits>& position, const Piece& piece,
                               int cell) const {
    const Cells others = position.occupied - Cells::of(position.cell_of[piece.index]);
    return generator(piece).landings(Cells::of(cell), others, jumpable(position, piece) & others);
  }

  /// A quick test that a seat has two cells to step to. It may give a false negative.
  [[nodiscard]] bool surely_has_two_steps(const Position<kBits>& position, Seat seat) const {
    const std::vector<int>& kinds = one_of_each_movement_[seat];
    return kinds.size() == 1 &&
           (generator(pieces_[kinds.front()]).first_steps(position.owned[seat]) - position.occupied)
                   .count() >= 2;
  }

  /// Counts the cells that a seat can step to, up to `enough`. A seat that can only jump counts 1.
  [[nodiscard, gnu::noinline]] int mobility(const Position<kBits>& position, Seat seat,
                                            int enough) const {
    Cells cells;
    for (const Piece& piece : pieces(seat)) {
      cells |= generator(piece).steps(position.cell_of[piece.index]) - position.occupied;
      if (cells.count() >= enough) {
        return enough;
      }
    }
    const auto can_jump = [&](const Piece& piece) { return jumps(position, piece).any(); };
    return cells.any() ? cells.count()
                       : static_cast<int>(std::ranges::any_of(pieces(seat), can_jump));
  }

  /// Returns the pieces that the `over` rule of this piece's movement selects.
  [[nodiscard]] Cells jumpable(const Position<kBits>& position, const Piece& piece) const {
    const Over over = generator(piece).over();
    if (over == Over::kAny) {
      return position.occupied;
    }
    if (over == Over::kOpposite) {
      return position.owned[(piece.seat + rules_.seats / 2) % rules_.seats];
    }
    return over == Over::kOwn ? position.owned[piece.seat]
                              : position.occupied - position.owned[piece.seat];
  }

 private:
  /// The incremental update of a position for one piece on one cell.
  struct Effect {
    alignas(32) JumpChains::ParityLanes by_parity;
    Cells cells;
    std::uint64_t hash;
    int arrivals;
  };

  [[nodiscard]] Effect effect_of(const Piece& piece, int cell) const {
    return {jump_chains_.lanes_of(cell), singles_[cell], keys_[cell] * (2 * piece.army + 1),
            piece.target.has(cell) ? 1 : 0};
  }

  static void arrive(Position<kBits>& position, const Piece& piece, int cell,
                     const Effect& change) {
    position.cell_of[piece.index] = static_cast<std::uint8_t>(cell);
    position.by_parity.cells ^= change.by_parity;
    position.jumpers[piece.seat].cells ^= change.by_parity & piece.jumper_mask;
    position.occupied ^= change.cells;
    position.owned[piece.seat] ^= change.cells;
    position.arrived[piece.seat] += change.arrivals;
    position.board_hash ^= change.hash;
  }

  Rules rules_;
  Cells board_;
  JumpChains jump_chains_;
  std::array<Cells, kBits> singles_;  ///< by cell
  std::array<std::uint64_t, kBits> keys_{};
  std::vector<MoveGenerator<kBits>> generators_;
  std::vector<Piece> pieces_;
  std::vector<int> first_of_army_;
  std::array<std::size_t, kMaxSeats + 1> first_piece_{};
  std::array<std::vector<int>, kMaxSeats> one_of_each_movement_;  ///< by seat, piece indexes
  std::array<Camps, kMaxSeats> camps_{};
};

}  // namespace ludolab::race
