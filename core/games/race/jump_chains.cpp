#include "ludolab/core/games/race/jump_chains.hpp"

#include <algorithm>

namespace ludolab::race {

JumpChains::JumpChains(const Rules& rules)
    : width_((rules.grid.stride + 1) / 2), bits_(rules.grid.bits()) {
  const Grid& grid = rules.grid;
  for (const Point point : grid.points) {
    fits_ = fits_ && bit_of(point) < 64 && ((board_[lane_of(point)] >> bit_of(point)) & 1) == 0;
    if (fits_) {
      bits_[grid.cell_of(point)].cells[lane_of(point)] = std::uint64_t{1} << bit_of(point);
      board_ |= bits_[grid.cell_of(point)].cells;
      cells_[lane_of(point)][bit_of(point)] = static_cast<std::uint8_t>(grid.cell_of(point));
    }
  }
  for (const Movement& movement : rules.movements) {
    for (const Point direction : movement.jump_directions) {
      add_axis(grid, grid.cell_of(direction) > 0 ? direction : Point{} - direction);
    }
  }
}

void JumpChains::add_axis(const Grid& grid, Point direction) {
  if (std::ranges::count(axes_, direction, &Axis::direction) > 0) {
    return;
  }
  const int shift = bit_of(direction + direction);
  fits_ = fits_ && axes_used_ < kMostAxes && shift > 0 && shift < 64;
  if (!fits_) {
    return;
  }
  Axis& axis =
      axes_[axes_used_++] = {.shift = shift, .parity = lane_of(direction), .direction = direction};
  for (const Point point : grid.points) {
    if (grid.contains(point + direction) && grid.contains(point + direction + direction)) {
      const int offset = bit_of(point + direction) - bit_of(point);
      axis.lower_ends |= bits_[grid.cell_of(point)].cells;
      axis.right[lane_of(point)] = std::max(offset, 0);
      axis.left[lane_of(point)] = std::max(-offset, 0);
    }
  }
}

}  // namespace ludolab::race
