#pragma once

#include <functional>
#include <string>

#include "ludolab/core/board/grid.hpp"

namespace ludolab {

/// Draws a board as text, with `#` for a hole. `cell_width` is that of a square's text.
std::string draw_board(const Grid& grid, int cell_width,
                       const std::function<std::string(Point)>& cell_text);

/// The cells are in the order of the grid's points.
Scenery board_scenery(const Grid& grid);

}  // namespace ludolab
