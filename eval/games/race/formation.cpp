#include "ludolab/eval/games/race/formation.hpp"

#include <cmath>
#include <vector>

namespace ludolab::race {

[[gnu::cold]] Movement sector_of(const Grid& grid, Movement movement, Point forward, double low,
                                 double high) {
  const auto is_outside = [&](Point way) {
    const double a = grid.squared_distance(way, {});
    const double b = grid.squared_distance(forward, {});
    const double cosine = (a + b - grid.squared_distance(way, forward)) / (2 * std::sqrt(a * b));
    return cosine <= low || cosine > high;
  };
  std::erase_if(movement.steps, is_outside);
  std::erase_if(movement.jump_directions, is_outside);
  return movement;
}

}  // namespace ludolab::race
