#pragma once

#include "ludolab/core/board/grid.hpp"
#include "ludolab/rl/plane_writer.hpp"

namespace ludolab::rl {

/// The view of a board through a rotation or a reflection. An empty `map` is the identity.
inline CellMap grid_view(const Grid& grid, const CellMap& map) {
  CellMap view(grid.bits(), kNone);
  for (const Point point : grid.points) {
    const Point seen = map.empty() ? point : grid.point_of(map[grid.cell_of(point)]);
    view[grid.cell_of(point)] = seen.row * grid.columns + seen.column;
  }
  return view;
}

inline bool is_a_rectangle(const Grid& grid) {
  return std::ssize(grid.points) == grid.rows * grid.columns;
}

}  // namespace ludolab::rl
