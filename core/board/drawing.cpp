#include "ludolab/core/board/drawing.hpp"

#include <fmt/core.h>

namespace ludolab {
namespace {

/// A column runs up to the right, so each row names its two ends instead.
std::string draw_hexagonal(const Grid& grid, const std::function<std::string(Point)>& cell_text) {
  const auto indent = [](Point point) { return 2 * point.column + point.row; };
  const int leftmost = indent(std::ranges::min(grid.points, {}, indent));
  std::string text;
  for (int row = grid.rows - 1; row >= 0; --row) {
    const std::vector<Point> points = grid.points_in_row(row);
    text += fmt::format("{:>{}}", point_text(points.front()),
                        2 * (indent(points.front()) - leftmost) + 3);
    for (Point point = points.front(); point.column <= points.back().column; ++point.column) {
      text += fmt::format(" {:^3}", cell_text(point));
    }
    text += fmt::format(" {}\n", point_text(points.back()));
  }
  return text;
}

/// As in a text diagram, each row names its two ends.
Scenery hexagonal_scenery(const Grid& grid) {
  Scenery scenery{.style = Scenery::Style::kHoles};
  for (const Point point : grid.points) {
    scenery.cells.push_back({point_text(point), grid.spot_of(point)});
    for (const Point way : {Point{1, 0}, Point{0, 1}, Point{-1, 1}}) {
      if (grid.contains(point + way)) {
        scenery.strokes.push_back({grid.spot_of(point), grid.spot_of(point + way)});
      }
    }
  }
  for (int row = 0; row < grid.rows; ++row) {
    const std::vector<Point> points = grid.points_in_row(row);
    scenery.captions.push_back(
        {grid.spot_of(points.front() - Point{1, 0}), point_text(points.front())});
    if (points.size() > 1) {
      scenery.captions.push_back(
          {grid.spot_of(points.back() + Point{1, 0}), point_text(points.back())});
    }
  }
  return scenery;
}

Scenery square_scenery(const Grid& grid) {
  Scenery scenery = grid_scenery({grid.columns, grid.rows});
  std::erase_if(scenery.cells,
                [&](const Scenery::Cell& cell) { return !grid.contains(*parse_point(cell.name)); });
  return scenery;
}

}  // namespace

std::string draw_board(const Grid& grid, int cell_width,
                       const std::function<std::string(Point)>& cell_text) {
  const auto cell_or_hole = [&](Point point) {
    return grid.contains(point) ? cell_text(point) : "#";
  };
  return grid.hexagonal ? draw_hexagonal(grid, cell_or_hole)
                        : draw_grid({grid.columns, grid.rows, cell_width}, cell_or_hole);
}

Scenery board_scenery(const Grid& grid) {
  return grid.hexagonal ? hexagonal_scenery(grid) : square_scenery(grid);
}

}  // namespace ludolab
