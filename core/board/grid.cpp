#include "ludolab/core/board/grid.hpp"

#include <numbers>
#include <utility>

namespace ludolab {
namespace {

std::pair<int, int> row_first(Point point) { return {point.row, point.column}; }

}  // namespace

Grid Grid::rectangle(int columns, int rows) {
  Grid grid{.columns = columns, .rows = rows, .stride = columns};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      grid.points.push_back({column, row});
    }
  }
  return grid;
}

// The star is two overlapping triangles. At a stride of 14 no two rows share a bit, and all fit
// into 256 bits.
Grid Grid::star() {
  constexpr int kSpan = 17;
  Grid grid{.columns = kSpan, .rows = kSpan, .stride = 14, .hexagonal = true};
  for (const Point point : square(kSpan).points) {
    const auto [column, row] = point;
    if ((column >= 4 && row >= 4 && column + row <= 20) ||
        (column <= 12 && row <= 12 && column + row >= 12)) {
      grid.points.push_back(point);
    }
  }
  return grid;
}

int Grid::index_of(Point point) const {
  const auto found = std::ranges::lower_bound(points, row_first(point), {}, row_first);
  return found != points.end() && *found == point ? static_cast<int>(found - points.begin()) : -1;
}

Point Grid::point_of(int cell) const {
  if (!hexagonal) {
    return {cell % stride, cell / stride};
  }
  return *std::ranges::lower_bound(points, cell, {}, [&](Point point) { return cell_of(point); });
}

std::vector<Point> Grid::points_in_row(int row) const {
  const auto [first, last] = std::ranges::equal_range(points, row, {}, &Point::row);
  return {first, last};
}

std::vector<int> Grid::row_widths() const {
  std::vector<int> widths(rows);
  for (const Point point : points) {
    ++widths[point.row];
  }
  return widths;
}

int Grid::tightest_stride() const {
  int least = 2;
  for (int row = 1; row < rows; ++row) {
    least = std::max(least,
                     points_in_row(row - 1).back().column - points_in_row(row).front().column + 1);
  }
  return least;
}

std::vector<Point> Grid::holes() const {
  std::vector<Point> missing = rectangle(columns, rows).points;
  std::erase_if(missing, [&](Point point) {
    if (!hexagonal || contains(point)) {
      return contains(point);
    }
    const std::vector<Point> row = points_in_row(point.row);
    return point.column < row.front().column || point.column > row.back().column;
  });
  return missing;
}

Spot Grid::spot_of(Point point) const {
  return {point.column + (hexagonal ? point.row / 2.0 : 0),
          -point.row * (hexagonal ? std::numbers::sqrt3 / 2 : 1)};
}

int Grid::steps_to_nearest(Point point, std::span<const Point> goals) const {
  int least = steps_between(point, goals.front());
  for (const Point goal : goals) {
    least = std::min(least, steps_between(point, goal));
  }
  return least;
}

std::vector<Point> Grid::within(int steps, Point centre) const {
  std::vector<Point> near = points;
  std::erase_if(near, [&](Point point) {
    const auto [across, along] = point - centre;
    return (hexagonal ? steps_between(point, centre) : std::abs(across) + std::abs(along)) > steps;
  });
  return near;
}

std::vector<int> Grid::steps_to(std::vector<Point> goals, std::span<const Point> steps) const {
  std::vector<int> counts(points.size(), -1);
  for (const Point goal : goals) {
    counts[index_of(goal)] = 0;
  }
  std::vector<Point> queue = std::move(goals);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Point to = queue[next];
    for (const Point step : steps) {
      if (const int from = index_of(to - step); from >= 0 && counts[from] < 0) {
        counts[from] = counts[index_of(to)] + 1;
        queue.push_back(to - step);
      }
    }
  }
  return counts;
}

WideCells Grid::cells_of(std::span<const Point> some) const {
  WideCells cells;
  for (const Point point : some) {
    cells |= contains(point) ? WideCells::of(cell_of(point)) : WideCells();
  }
  return cells;
}

WideCells Grid::arrivals(Point direction) const {
  WideCells cells;
  for (const Point to : points) {
    cells |= contains(to - direction) ? WideCells::of(cell_of(to)) : WideCells();
  }
  return cells;
}

std::vector<Point> both_ways(std::vector<Point> steps) {
  for (const Point step : std::vector(steps)) {
    steps.push_back(Point{} - step);
  }
  return steps;
}

std::vector<Point> in_order(std::vector<Point> points) {
  std::ranges::sort(points, {}, row_first);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

}  // namespace ludolab
