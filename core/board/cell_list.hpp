#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/board/grid.hpp"

namespace ludolab {

// The readers throw an InputError that names a wrong cell.

Point parse_cell(const Grid& grid, std::string_view word);

/// Parses cells such as `a1`, rectangles such as `a1-e2`, and `within 3 of a1`, separated by spaces
/// or commas.
std::vector<Point> parse_cells(const Grid& grid, std::string_view text);

std::string cells_text(const Grid& grid, const std::vector<Point>& points);

/// Returns the cells rotated by 180°. Some of the results may be off the board.
std::vector<Point> opposite_cells(const Grid& grid, std::vector<Point> points);

}  // namespace ludolab
