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
  std::map<char, std::vector<Point>> letters;  ///< the cells of each army letter in a diagram
};

DrawnBoard read_board(const TomlSection& section);

/// Writes the keys of the [board] section.
std::string board_text(const Grid& grid);

}  // namespace ludolab::race
