#include "ludolab/core/board/drawing.hpp"
#include "ludolab/core/games/race/notation.hpp"

namespace ludolab::race {
namespace {

Colour colour_of(const Rules& rules, const Army& army) {
  return army.colour.value_or(rules.colour_of(army.seat));
}

}  // namespace

Scenery scenery_of(const Rules& rules) {
  const Grid& grid = rules.grid;
  Scenery scenery = board_scenery(grid);
  for (const Army& army : rules.armies) {
    for (const Point point : army.target) {
      scenery.cells[grid.index_of(point)].tint = colour_of(rules, army);
    }
  }
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    scenery.colours.push_back(rules.colour_of(seat));
  }
  return scenery;
}

std::vector<Token> tokens_of(const Rules& rules, const Placement& placement) {
  std::vector<Token> tokens;
  for (std::size_t index = 0; index < rules.armies.size(); ++index) {
    const Army& army = rules.armies[index];
    const Colour colour = colour_of(rules, army);
    const bool looks_like_another = std::ranges::any_of(rules.armies, [&](const Army& other) {
      return &other != &army && colour_of(rules, other) == colour;
    });
    const std::string label =
        army.label.empty() && looks_like_another ? std::string(1, army.letter) : army.label;
    for (const Point point : placement.armies[index]) {
      tokens.push_back({rules.grid.index_of(point), army.seat, colour, label});
    }
  }
  return tokens;
}

}  // namespace ludolab::race
