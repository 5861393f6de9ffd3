#include <array>

#include "ludolab/core/games/race/games.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::race {
namespace {

constexpr std::array<Point, 6> kTips = {{{12, 0}, {4, 4}, {0, 12}, {4, 16}, {12, 12}, {16, 4}}};

Rules empty_star(int seats, Jump jump) {
  const std::vector<Point> six_ways = both_ways({{1, 0}, {0, 1}, {-1, 1}});
  return {.grid = Grid::star(),
          .seats = seats,
          .movements = {
              {six_ways, six_ways, jump, jump == Jump::kLong ? Over::kOpposite : Over::kAny}}};
}

void add_army(Rules& rules, Seat seat, char letter, int point, int depth) {
  Army army{.seat = seat, .letter = letter, .tip = rules.grid.turned(kTips[point])};
  army.start = rules.grid.within(depth, kTips[point]);
  for (const Point cell : army.start) {
    army.target.push_back(rules.grid.turned(cell));
  }
  rules.armies.push_back(army);
}

}  // namespace

Rules chinese_checkers_rules(int players, int pieces, Jump jump) {
  const std::array<std::vector<int>, 5> seatings = {
      {{0, 3}, {0, 2, 4}, {0, 1, 3, 4}, {0, 1, 2, 3, 4}, {0, 1, 2, 3, 4, 5}}};
  if (pieces == 15 && players > 2) {
    throw InputError("camps with pieces=15 would overlap, unless players=2");
  }
  Rules rules = empty_star(players, jump);
  for (Seat seat = 0; seat < players; ++seat) {
    add_army(rules, seat, static_cast<char>('A' + seat), seatings.at(players - 2)[seat],
             pieces == 15 ? 4 : 3);
  }
  return rules;
}

Rules baraonda_rules(Jump jump) {
  constexpr std::array<Colour, 6> kWarmAndCold = {Colour::kRed,   Colour::kBlue,   Colour::kOrange,
                                                  Colour::kGreen, Colour::kYellow, Colour::kPurple};
  Rules rules = empty_star(2, jump);
  for (const Seat seat : {0, 1}) {
    for (int colour = 0; colour < 3; ++colour) {
      add_army(rules, seat, static_cast<char>((seat == 0 ? 'A' : 'x') + colour), 2 * colour + seat,
               3);
      rules.armies.back().colour = kWarmAndCold[2 * colour + seat];
    }
  }
  rules.arrivals_to_win = 10;
  return rules;
}

}  // namespace ludolab::race
