#include "ludolab/core/games/race/trapping.hpp"

#include <algorithm>

namespace ludolab::race {

bool exits_decide_trapping(const Rules& rules) {
  for (const Movement& movement : rules.movements) {
    for (const Point way : movement.jump_directions) {
      if (!has(movement.steps, way)) {
        return false;
      }
    }
  }
  return std::ranges::all_of(rules.movements, &Movement::jumps_any_piece);
}

WideCells cells_in_range(const Grid& grid, const Movement& movement, Point from, int range) {
  std::vector<Point> points = movement.steps;
  for (Point& point : points) {
    point = from + point;
  }
  for (const Point way : movement.jump_directions) {
    Point to = from + way;
    for (int cells = 0; cells < range && grid.contains(to); ++cells, to = to + way) {
      points.push_back(to);
    }
  }
  return grid.cells_of(points);
}

}  // namespace ludolab::race
