#include "ludolab/eval/games/race/distance_features.hpp"

#include <algorithm>
#include <cmath>

#include "ludolab/eval/games/race/race_axis.hpp"

namespace ludolab::race {

[[gnu::cold]] std::vector<ArmyDistances> ArmyDistances::of_each_army(const Rules& rules) {
  const Grid& grid = rules.grid;
  const auto whole = [](double cells) {
    return static_cast<std::int32_t>(std::lround(cells * kUnit));
  };
  std::vector<ArmyDistances> tables(rules.armies.size());
  for (auto table = tables.begin(); const Army& army : rules.armies) {
    const RaceAxis axis(rules, army);
    table->pieces = army.start.size();
    for (const Point point : grid.points) {
      const double to_go = axis.to_go(point);
      const bool outside = std::ranges::count(army.target, point) == 0;
      const int cell = grid.cell_of(point);
      table->places[cell].measures =
          Measures{whole(to_go), whole(to_go * to_go / axis.length()), whole(axis.off_line(point)),
                   static_cast<std::int32_t>(std::ranges::count(army.start, point))};
      table->places[cell].rear_key[0] = (outside ? 1 << 30 : 0) |
                                        std::min(whole(to_go), (1 << 14) - 1) << 16 | cell << 8 |
                                        static_cast<int>(table - tables.begin());
      const Measures& measures = table->places[cell].measures;
      table->lags[cell] = 2 * measures[kDistance] + measures[kSpread];
      for (const Point goal : army.target) {
        if (outside) {
          table->gaps[cell].push_back({grid.cell_of(goal), grid.steps_between(point, goal)});
        }
      }
      std::ranges::sort(table->gaps[cell], {}, &Gap::steps);
    }
    ++table;
  }
  return tables;
}

}  // namespace ludolab::race
