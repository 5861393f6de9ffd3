#include "ludolab/core/games/race/parity_board.hpp"

#include <algorithm>

namespace ludolab::race {

ParityBoard::ParityBoard(const Grid& grid)
    : width_((grid.stride + 1) / 2), hexagonal_(grid.hexagonal) {
  for (const Point point : grid.points) {
    const int cell = grid.cell_of(point);
    const int bit = lane_of(point) * 64 + place_in_lane(point);
    if (place_in_lane(point) >= 64 || all_.has(bit)) {
      fits_ = false;
      return;
    }
    singles_[cell] = ParitySet::of(bit);
    bits_[cell] = static_cast<std::uint8_t>(bit);
    cells_[bit] = static_cast<std::uint8_t>(cell);
    all_ |= singles_[cell];
  }
  for (std::size_t index = 0; index < axes(); ++index) {
    add_axis(grid, index);
  }
  all_.for_each(
      [&](int bit) { neighbours_[cell_of(bit)] = steps(ParitySet::of(bit), directions()); });
}

ParityBoard::Directions ParityBoard::directions_of(std::span<const Point> points) {
  Directions directions = 0;
  for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
    directions |= has(points, kAxes[axis]) ? up(axis) : 0;
    directions |= has(points, Point{} - kAxes[axis]) ? down(axis) : 0;
  }
  return directions;
}

void ParityBoard::add_axis(const Grid& grid, std::size_t index) {
  const Point direction = kAxes[index];
  Axis& axis = axes_[index];
  axis.step = grid.cell_of(direction);
  for (const Point end : grid.points) {
    const Lanes cell = single(grid.cell_of(end)).words();
    int steps = 0;
    for (Point from = end - direction; grid.contains(from); from = from - direction) {
      ++steps;
    }
    if (steps > 0) {
      const int offset = place_in_lane(end) - place_in_lane(end - direction);
      axis.left[lane_of(end)] = std::max(offset, 0);
      axis.right[lane_of(end)] = std::max(-offset, 0);
      axis.step_ends |= cell;
    }
    for (int leaps = 1; leaps <= std::min(steps / 2, kMostLeaps); ++leaps) {
      axis.leap_ends[leaps - 1] |= cell;
      axis.shifts[leaps] = leaps * place_in_lane(direction + direction);
    }
    has_short_lines_ = has_short_lines_ && steps / 2 <= kMostLeaps;
  }
}

}  // namespace ludolab::race
