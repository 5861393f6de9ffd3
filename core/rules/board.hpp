#pragma once

#include <map>
#include <string>
#include <vector>

#include "ludolab/core/games/race/grid.hpp"
#include "ludolab/util/toml_section.hpp"

// The [board] of a rule file.

namespace ludolab::race {

struct DrawnBoard {
  Grid grid;
  std::map<char, std::vector<Point>> letters;  ///< where a diagram has them
};

DrawnBoard read_board(const TomlSection& section);

/// The section's keys.
std::string board_text(const Grid& grid);

}  // namespace ludolab::race
