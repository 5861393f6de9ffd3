#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/games/race/move_generator.hpp"
#include "ludolab/core/games/race/parity_generator.hpp"
#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/core/games/race/short_chain_ends.hpp"

namespace ludolab::race {

/// Where the pieces stand, both as sets and as a list. A piece keeps its index all game long.
template <int kBits>
struct Position {
  /// The occupied cells. The explicit alignment gives the same layout with and without AVX.
  alignas(32) ParitySet by_parity;
  std::array<ParitySet, kMaxSeats> jumpers;  ///< by seat, its pieces that can ever jump
  Bitboard<kBits> occupied;
  std::array<Bitboard<kBits>, kMaxSeats> owned;
  std::array<std::uint8_t, kMaxPieces> cell_of{};
  std::array<std::uint8_t, kBits> piece_on{};     ///< by cell, if it is occupied
  std::array<std::uint8_t, kMaxSeats> arrived{};  ///< pieces in their targets
  std::array<std::uint32_t, kMaxPieces / 32> on_board{};
  /// A Zobrist hash, updated incrementally.
  std::uint64_t board_hash = 0;

  [[nodiscard]] bool in_hand(int piece) const {
    return ((on_board[piece / 32] >> (piece % 32)) & 1) == 0;
  }

  /// Returns the cells of a run of consecutive pieces.
  template <class Piece>
  [[nodiscard]] std::span<const std::uint8_t> cells_of(std::span<const Piece> pieces) const {
    return std::span(cell_of).subspan(pieces.front().index, pieces.size());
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
    Over over;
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
        parity_board_(rules_.grid) {
    if (ParityGenerator::suits(rules_, parity_board_)) {
      parity_generator_.emplace(rules_.movements.front().jump);
    }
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
        army_of_[pieces_.size()] = static_cast<std::uint8_t>(index);
        pieces_.push_back(
            {static_cast<int>(pieces_.size()), index, army.seat, army.movement,
             rules_.movements[army.movement].over, rules_.movements[army.movement].compulsory,
             rules_.movements[army.movement].jumps() ? UINT64_MAX : 0, target, drop_cells});
      }
      first_piece_[army.seat + 1] = pieces_.size();
    }
  }

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Grid& grid() const { return rules_.grid; }
  [[nodiscard]] Seat next_seat(Seat seat) const { return seat + 1 == rules_.seats ? 0 : seat + 1; }
  [[nodiscard]] Cells board() const { return board_; }
  [[nodiscard]] Cells single(int cell) const { return singles_[cell]; }
  [[nodiscard]] const ParityBoard& parity_board() const { return parity_board_; }
  /// Is empty if it does not suit the rules.
  [[nodiscard]] const std::optional<ParityGenerator>& parity_generator() const {
    return parity_generator_;
  }
  [[nodiscard]] const Camps& camps(Seat seat) const { return camps_[seat]; }
  [[nodiscard]] const MoveGenerator<kBits>& generator(const Piece& piece) const {
    return generators_[piece.movement];
  }

  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  [[nodiscard]] std::span<const Piece> pieces(Seat seat) const {
    return pieces().subspan(first_piece_[seat], first_piece_[seat + 1] - first_piece_[seat]);
  }

  [[nodiscard]] std::span<const Piece> pieces_of_army(int army) const {
    return pieces().subspan(first_of_army_[army], rules_.armies[army].size());
  }

  /// The cell must be occupied.
  [[nodiscard]] const Piece& piece_on(const Position<kBits>& position, int cell) const {
    return pieces_[position.piece_on[cell]];
  }

  /// The cell must be occupied.
  [[nodiscard]] int army_on(const Position<kBits>& position, int cell) const {
    return army_of_[position.piece_on[cell]];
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
    if (parity_generator_) {
      Cells cells;
      parity_jumps(position, piece).for_each([&](int bit) {
        cells |= single(parity_board_.cell_of(bit));
      });
      return cells;
    }
    return generator(piece).jumps(position.cell_of[piece.index], position.occupied,
                                  jumpable(position, piece));
  }

  [[nodiscard]] bool can_jump_to(const Position<kBits>& position, const Piece& piece,
                                 int cell) const {
    if (parity_generator_) {
      const ParitySet goal = parity_board_.single(cell);
      return parity_jumps(position, piece, goal).meets(goal);
    }
    return generator(piece)
        .jumps(position.cell_of[piece.index], position.occupied, jumpable(position, piece),
               Cells::of(cell))
        .has(cell);
  }

  /// The cell must be empty.
  [[nodiscard]] bool can_reach(const Position<kBits>& position, const Piece& piece,
                               int cell) const {
    return generator(piece).steps(position.cell_of[piece.index]).has(cell) ||
           can_jump_to(position, piece, cell);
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

  /// Calls `visit(from, destinations)` for each of the seat's pieces.
  template <class Visit>
  void for_each_piece(const Position<kBits>& position, Seat seat, Visit&& visit) const {
    if (kBits > 128 && parity_generator_ && parity_generator_->jump() == Jump::kShort) {
      const ShortChainEnds chains(parity_board_, position.jumpers[seat],
                                  obstacles(position, pieces(seat).front()));
      for (const int from : position.cells_of(pieces(seat))) {
        Cells cells = generators_.front().steps(from) - position.occupied;
        chains.for_each(from, [&](int to) { cells |= single(to); });
        visit(from, cells);
      }
      return;
    }
    const Cells may_jump = jumpers(position, seat);
    for (const Piece& piece : pieces(seat)) {
      const int from = position.cell_of[piece.index];
      visit(from, may_jump.has(from) ? destinations(position, piece)
                                     : generator(piece).steps(from) - position.occupied);
    }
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
    return selected(piece, position.occupied, position.owned);
  }

  /// There must be a parity generator.
  [[nodiscard]] Obstacles obstacles(const Position<kBits>& position, const Piece& piece) const {
    return {position.by_parity, selected(piece, position.by_parity, position.jumpers),
            parity_board_.all() - position.by_parity};
  }

 private:
  template <class Set>
  [[nodiscard]] Set selected(const Piece& piece, Set occupied,
                             const std::array<Set, kMaxSeats>& owned) const {
    if (piece.over == Over::kAny) {
      return occupied;
    }
    if (piece.over == Over::kOpposite) {
      const int half = rules_.seats / 2;
      return owned[piece.seat < half ? piece.seat + half : piece.seat - half];
    }
    return piece.over == Over::kOwn ? owned[piece.seat] : occupied - owned[piece.seat];
  }

  [[nodiscard]] ParitySet parity_jumps(const Position<kBits>& position, const Piece& piece,
                                       ParitySet stop_at = {}) const {
    return parity_generator_->jumps(parity_board_,
                                    parity_board_.single(position.cell_of[piece.index]),
                                    obstacles(position, piece), stop_at);
  }

  /// The incremental update of a position for one piece on one cell.
  struct Effect {
    ParitySet by_parity;
    Cells cells;
    std::uint64_t hash;
    int arrivals;
  };

  [[nodiscard]] Effect effect_of(const Piece& piece, int cell) const {
    return {parity_board_.single(cell), singles_[cell], keys_[cell] * (2 * piece.army + 1),
            piece.target.has(cell) ? 1 : 0};
  }

  static void arrive(Position<kBits>& position, const Piece& piece, int cell,
                     const Effect& change) {
    position.cell_of[piece.index] = static_cast<std::uint8_t>(cell);
    position.piece_on[cell] = static_cast<std::uint8_t>(piece.index);
    position.by_parity ^= change.by_parity;
    position.jumpers[piece.seat] ^= ParitySet(change.by_parity.words() & piece.jumper_mask);
    position.occupied ^= change.cells;
    position.owned[piece.seat] ^= change.cells;
    position.arrived[piece.seat] += change.arrivals;
    position.board_hash ^= change.hash;
  }

  Rules rules_;
  Cells board_;
  ParityBoard parity_board_;
  std::optional<ParityGenerator> parity_generator_;
  std::array<Cells, kBits> singles_;  ///< by cell
  std::array<std::uint64_t, kBits> keys_{};
  std::vector<MoveGenerator<kBits>> generators_;
  std::vector<Piece> pieces_;
  std::array<std::uint8_t, kMaxPieces> army_of_{};  ///< by piece
  std::vector<int> first_of_army_;
  std::array<std::size_t, kMaxSeats + 1> first_piece_{};
  std::array<std::vector<int>, kMaxSeats> one_of_each_movement_;  ///< by seat, piece indexes
  std::array<Camps, kMaxSeats> camps_{};
};

}  // namespace ludolab::race
