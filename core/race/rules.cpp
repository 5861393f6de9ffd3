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

Point Grid::point_of(int cell) const {
  return *std::ranges::lower_bound(points, cell, {}, [&](Point point) { return cell_of(point); });
}

}  // namespace ludolab::race
