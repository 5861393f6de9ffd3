#include "ludolab/eval/games/race/race_axis.hpp"

#include <algorithm>

namespace ludolab::race {

[[gnu::cold]] RaceAxis::RaceAxis(const Rules& rules, const Army& army)
    : grid_(rules.grid),
      tip_(army.tip),
      rear_(std::ranges::max(army.start, {}, [&](Point point) { return distance(point, tip_); })),
      detours_(grid_.steps_to({tip_}, rules.movements[army.movement].steps)) {
  const Grid open = Grid::rectangle(grid_.columns, grid_.rows);
  const std::vector<int> direct = open.steps_to({tip_}, rules.movements[army.movement].steps);
  for (std::size_t index = 0; index < detours_.size(); ++index) {
    detours_[index] = std::max(detours_[index] - direct[open.index_of(grid_.points[index])], 0);
  }
}

[[gnu::cold]] bool has_compact_target(const Grid& grid, const Army& army) {
  const auto distance = [&](Point point) { return grid.squared_distance(point, army.tip); };
  const int furthest = distance(std::ranges::max(army.target, {}, distance));
  return 2 * std::ranges::count_if(grid.points,
                                   [&](Point point) { return distance(point) <= furthest; }) <=
         3 * std::ssize(army.target);
}

}  // namespace ludolab::race
