#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/games/race/move.hpp"
#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// A position as lists of points, independent of the bitboard width, for parsing and printing.
struct Placement {
  std::vector<std::vector<Point>> armies;  ///< where each army's pieces stand
  int ply = 0;                             ///< negative while pieces are still to be dropped

  [[nodiscard]] Seat mover(const Rules& rules) const {
    return (ply % rules.seats + rules.seats) % rules.seats;
  }
  [[nodiscard]] int move_number(const Rules& rules) const {
    return std::max(ply, 0) / rules.seats + 1;
  }
  [[nodiscard]] const Army* army_on(const Rules& rules, Point point) const;
};

Placement start_placement(const Rules& rules);
/// `cell_of` has each piece's cell, and `on_board` a bit for each piece that is not in hand.
Placement placement_of(const Rules& rules, std::span<const std::uint8_t> cell_of,
                       std::span<const std::uint32_t> on_board, int ply);
std::string placement_text(const Rules& rules, const Placement& placement);
Placement parse_placement(const Rules& rules, std::string_view text);
std::string draw_placement(const Rules& rules, const Placement& placement);
Scenery scenery_of(const Rules& rules);
std::vector<Token> tokens_of(const Rules& rules, const Placement& placement);

std::string move_text(const Rules& rules, Move move);
/// Parses a drop such as `R@e1`. The caller checks its legality.
std::optional<Move> parse_drop(const Rules& rules, Seat seat, std::string_view text);
/// Parses a path such as `a1-c3-e3` into cells, if all are on the board.
std::optional<std::vector<int>> parse_path(const Grid& grid, std::string_view text);

}  // namespace ludolab::race
