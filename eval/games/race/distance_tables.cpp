#include "ludolab/eval/games/race/distance_tables.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ludolab/eval/games/race/race_axis.hpp"

namespace ludolab::race {

AxisCoordinates::AxisCoordinates(const Rules& rules, const Army& army) {
  // This unit is fine enough to tell all cells apart, on squares and on hexagons.
  const auto units = [](double cells, int most) {
    return std::clamp(static_cast<int>(std::lround(cells * std::numbers::sqrt2)), 0, most - 1);
  };
  const RaceAxis axis(rules, army);
  forward = axis.direction();
  for (const Point point : rules.grid.points) {
    const int cell = rules.grid.cell_of(point);
    places[cell] = static_cast<std::uint16_t>(units(axis.along(point), kAlong) * kAcross +
                                              units(axis.off_line(point), kAcross));
    steps[cell] = static_cast<std::uint8_t>(
        std::min(rules.grid.steps_to_nearest(point, army.target), kFar - 1));
  }
}

}  // namespace ludolab::race
