#include "ludolab/eval/games/race/features.hpp"

#include <algorithm>

#include "ludolab/eval/games/race/race_axis.hpp"

namespace ludolab::race {

[[gnu::cold]] bool has_uniform_pieces(const Rules& rules) {
  return rules.movements.size() == 1 && !rules.has_drops() &&
         std::ranges::all_of(
             rules.armies, [&](const Army& army) { return has_compact_target(rules.grid, army); });
}

double usual_plies(const Rules& rules) {
  double steps = 0;
  for (const Army& army : rules.armies) {
    const Point from = army.in_hand > 0 ? army.drop_cells.front() : army.start.back();
    steps += army.size() * rules.grid.steps_between(from, army.tip);
  }
  if (rules.arrivals_to_win) {
    return 0.15 * steps;
  }
  if (rules.movements.size() > 1) {
    return 0.9 * steps;
  }
  return (rules.movements.front().jump == Jump::kShort ? 0.3 : 0.2) * steps;
}

}  // namespace ludolab::race
