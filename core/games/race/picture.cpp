#include "ludolab/core/games/race/notation.hpp"

namespace ludolab::race {
namespace {

/// As in a text diagram, each row names its two ends.
Scenery hexagonal_scenery(const Grid& grid) {
  Scenery scenery{.style = Scenery::Style::kHoles};
  for (const Point point : grid.points) {
    scenery.cells.push_back({point_text(point), grid.spot_of(point)});
    for (const Point way : {Point{1, 0}, Point{0, 1}, Point{-1, 1}}) {
      if (grid.contains(point + way)) {
        scenery.strokes.push_back({grid.spot_of(point), grid.spot_of(point + way)});
      }
    }
  }
  for (int row = 0; row < grid.rows; ++row) {
    const std::vector<Point> points = grid.points_in_row(row);
    scenery.captions.push_back(
        {grid.spot_of(points.front() - Point{1, 0}), point_text(points.front())});
    if (points.size() > 1) {
      scenery.captions.push_back(
          {grid.spot_of(points.back() + Point{1, 0}), point_text(points.back())});
    }
  }
  return scenery;
}

Scenery square_scenery(const Grid& grid) {
  Scenery scenery = grid_scenery({grid.columns, grid.rows});
  std::erase_if(scenery.cells,
                [&](const Scenery::Cell& cell) { return !grid.contains(*parse_point(cell.name)); });
  return scenery;
}

Colour colour_of(const Rules& rules, const Army& army) {
  return army.colour.value_or(rules.colour_of(army.seat));
}

}  // namespace

Scenery scenery_of(const Rules& rules) {
  const Grid& grid = rules.grid;
  Scenery scenery = grid.hexagonal ? hexagonal_scenery(grid) : square_scenery(grid);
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
