#pragma once

#include <array>
#include <vector>

#include "ludolab/core/games/race/compiled_rules.hpp"

namespace ludolab::race {

/// Whether every piece jumps any piece, and only in directions where it can also step.
bool exits_decide_trapping(const Rules& rules);

/// Returns the cells that a piece steps to, and those up to `range` along the lines of its jumps.
WideCells cells_in_range(const Grid& grid, const Movement& movement, Point from, int range);

/// Finds the moves that would leave an enemy piece unable to step or jump.
///
/// In most games a piece can move exactly when one of its exits is empty. An exit is a cell that
/// the piece steps to, or the cell right behind a neighbour: with a neighbour empty the piece can
/// step, and with none every kind of jump begins as a short one. A move then traps a piece when it
/// fills the last exit without opening another.
///
/// This fails for pieces that jump only some pieces, or jump in directions where they cannot step.
/// In such games only steps count as exits, and moves near a piece with few exits are played out
/// and tested.
template <int kBits>
class Trapping {
 public:
  using Cells = Bitboard<kBits>;

  [[gnu::cold]] explicit Trapping(const Rules& rules)
      : exits_decide_(exits_decide_trapping(rules)),
        exits_(rules.movements.size()),
        influence_(rules.movements.size()) {
    for (std::size_t index = 0; index < rules.movements.size(); ++index) {
      const Movement& movement = rules.movements[index];
      const int range = exits_decide_ || movement.jump == Jump::kShort ? 2 : kBits;
      for (const Point from : rules.grid.points) {
        const int cell = rules.grid.cell_of(from);
        const auto within = [&](int cells) {
          return Cells::truncated(cells_in_range(rules.grid, movement, from, cells));
        };
        influence_[index][cell] = within(range);
        exits_[index][cell] = within(exits_decide_ ? range : 0);
        influence_[index][cell].for_each(
            [&](int seen) { influenced_by_[seen] |= Cells::of(cell); });
      }
    }
  }

  [[nodiscard]] bool exits_decide() const { return exits_decide_; }

  /// A quick test of one move, which may give a false positive.
  [[nodiscard]] bool may_trap(const Position<kBits>& position, Seat mover, int from, int to) const {
    const Cells others = position.occupied | Cells::of(to);
    const Cells affected = influenced_by_[to] | influenced_by_[exits_decide_ ? to : from];
    bool last = false;
    ((affected & position.occupied) - position.owned[mover]).for_each([&](int victim) {
      for (const auto& exits : exits_) {
        last |= exits[victim].within(others);
      }
    });
    return last;
  }

  /// Calls `visit(last_exit, exits)` for each enemy piece outside its target that has one exit
  /// left. `mover` may fill that exit only with a piece that comes from another of `exits`.
  template <class Visit>
  void for_each_last_exit(const CompiledRules<kBits>& compiled, const Position<kBits>& position,
                          Seat mover, Visit&& visit) const {
    for_each_victim(compiled, position, mover, [&](const auto& piece, int cell, Cells open) {
      if (open.count() == 1 && !piece.target.has(cell)) {
        visit(open, exits_[piece.movement][cell]);
      }
    });
  }

  /// Returns the cells that a move must leave or enter to trap a piece.
  [[nodiscard]] Cells risky_cells(const CompiledRules<kBits>& compiled,
                                  const Position<kBits>& position, Seat mover) const {
    Cells risky;
    if (exits_decide_) {
      for_each_last_exit(compiled, position, mover, [&](Cells last, Cells) { risky |= last; });
      return risky;
    }
    for_each_victim(compiled, position, mover, [&](const auto& piece, int cell, Cells open) {
      if (open.count() <= 1 && !piece.target.has(cell)) {
        risky |= open.any() ? open : influence_[piece.movement][cell];
      }
    });
    return risky;
  }

  /// The exact test, for any pieces, of whether the move from `before` to `after` traps one.
  [[nodiscard]] bool traps(const CompiledRules<kBits>& compiled, const Position<kBits>& before,
                           const Position<kBits>& after, Seat mover) const {
    bool trapped = false;
    for_each_victim(compiled, after, mover, [&](const auto& piece, int cell, Cells open) {
      trapped =
          trapped || (open.none() && !piece.target.has(cell) &&
                      influence_[piece.movement][cell].meets(before.occupied ^ after.occupied) &&
                      compiled.destinations(after, piece).none() &&
                      compiled.destinations(before, piece).any());
    });
    return trapped;
  }

 private:
  /// Calls `visit(piece, cell, open_exits)` for each enemy piece.
  template <class Visit>
  void for_each_victim(const CompiledRules<kBits>& compiled, const Position<kBits>& position,
                       Seat mover, Visit&& visit) const {
    for (const auto& piece : compiled.pieces()) {
      if (piece.seat != mover) {
        const int cell = position.cell_of[piece.index];
        visit(piece, cell, exits_[piece.movement][cell] - position.occupied);
      }
    }
  }

  bool exits_decide_;
  std::vector<std::array<Cells, kBits>> exits_;      ///< by movement and cell
  std::vector<std::array<Cells, kBits>> influence_;  ///< the cells that affect a piece's mobility
  std::array<Cells, kBits> influenced_by_{};  ///< the inverse of `influence_`, for all movements
};

}  // namespace ludolab::race
