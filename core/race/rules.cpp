#include "ludolab/core/race/rules.hpp"

namespace ludolab::race {

Grid Grid::square(int size) {
  Grid grid{.columns = size, .rows = size, .stride = size};
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      grid.points.push_back({column, row});
    }
  }
  return grid;
}

bool Grid::contains(Point point) const {
  return std::ranges::binary_search(points, std::pair(point.row, point.column), {},
                                    [](Point other) { return std::pair(other.row, other.column); });
}

std::vector<Point> Grid::points_in_row(int row) const {
  const auto [first, last] = std::ranges::equal_range(points, row, {}, &Point::row);
  return {first, last};
}

std::vector<Point> both_ways(std::vector<Point> steps) {
  for (const Point step : std::vector(steps)) {
    steps.push_back(Point{} - step);
  }
  return steps;
}

Point Grid::point_of(int cell) const {
  if (!hexagonal) {
    return {cell % stride, cell / stride};
  }
  return *std::ranges::lower_bound(points, cell, {}, [&](Point point) { return cell_of(point); });
}

}  // namespace ludolab::race
