#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// A position apart from any bitboard, for reading and writing.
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
std::string placement_text(const Rules& rules, const Placement& placement);
Placement parse_placement(const Rules& rules, std::string_view text);
std::string draw_placement(const Rules& rules, const Placement& placement);
Scenery scenery_of(const Rules& rules);
std::vector<Token> tokens_of(const Rules& rules, const Placement& placement);

/// The cells of `a1-c3-e3`, if all are on the board.
std::optional<std::vector<int>> parse_path(const Grid& grid, std::string_view text);

}  // namespace ludolab::race
