#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/race/rules.hpp"

namespace ludolab::race {

/// A position apart from any bitboard, for reading and writing.
struct Placement {
  std::vector<std::vector<Point>> armies;  ///< where each army's pieces stand
  int ply = 0;
};

std::string placement_text(const Rules& rules, const Placement& placement);
Placement parse_placement(const Rules& rules, std::string_view text);
std::string draw_placement(const Rules& rules, const Placement& placement);

/// The cells of `a1-c3-e3`, if there are two or more and all are on the board.
std::optional<std::vector<int>> parse_path(const Grid& grid, std::string_view text);

}  // namespace ludolab::race
