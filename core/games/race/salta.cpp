#include <array>
#include <string_view>

#include <fmt/core.h>

#include "ludolab/core/games/race/games.hpp"

namespace ludolab::race {

Rules salta_rules(int handicap) {
  constexpr std::array<std::string_view, 3> kSymbols = {"★", "☾", "☼"};
  constexpr int kInARow = 5;
  const std::vector<Point> diagonals = both_ways({{1, 1}, {-1, 1}});
  const auto jumping = [&](int ahead) {
    return Movement{.steps = diagonals,
                    .jump_directions = {{1, ahead}, {-1, ahead}},
                    .over = Over::kEnemy,
                    .chains = false,
                    .compulsory = true};
  };
  Rules rules{.grid = Grid::square(10),
              .movements = {jumping(1), jumping(-1)},
              .legend = "B is Blue (seat 0) and R is Red (seat 1), with stars, moons and suns",
              .colours = {Colour::kBlue, Colour::kRed},
              .blocking_allowed = false,
              .handicap = handicap};
  for (const Seat seat : {0, 1}) {
    const auto own = [&](Point point) { return seat == 0 ? point : rules.grid.turned(point); };
    for (int piece = 0; piece < 3 * kInARow; ++piece) {
      const int row = piece / kInARow;
      const int number = piece % kInARow;
      const Point goal = own({2 * number + 1 - row % 2, row + 7});
      rules.armies.push_back(
          {.seat = seat,
           .letter = static_cast<char>((seat == 0 ? 'A' : 'a') + piece),
           .movement = seat,
           .start = {own({2 * number + row % 2, row})},
           .target = {goal},
           .tip = goal,
           .label = fmt::format("{}{}{}", seat == 0 ? 'B' : 'R', kSymbols[row], number + 1)});
    }
  }
  return rules;
}

}  // namespace ludolab::race
