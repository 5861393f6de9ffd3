#include "ludolab/core/rules/board.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/core/options.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

Grid read_rectangle(const TomlSection& section) {
  const std::vector<std::string> sides = section.words("size");
  if (sides.size() > 2) {
    section.refuse("size", "'size' is one number, or [columns, rows]");
  }
  return with_context(section.place("size"), [&] {
    return Grid::rectangle(
        std::stoi(
            Option::integer("the columns", {1, kWidestBoard}, {}, "").canonical(sides.front())),
        std::stoi(Option::integer("the rows", {1, kTallestBoard}, {}, "").canonical(sides.back())));
  });
}

std::string diagram_text(const Grid& grid) {
  const auto indent = [&](Point point) {
    return 2 * point.column + (grid.hexagonal ? point.row : 0);
  };
  const int margin = grid.hexagonal ? indent(std::ranges::min(grid.points, {}, indent)) : 0;
  std::vector<std::string> lines(grid.rows);
  const auto draw = [&](const std::vector<Point>& points, char character) {
    for (const Point point : points) {
      std::string& line = lines[grid.rows - 1 - point.row];
      const std::size_t at = indent(point) - margin;
      line.resize(std::max(line.size(), at + 1), ' ');
      line[at] = character;
    }
  };
  draw(grid.points, '.');
  draw(grid.holes(), '#');
  return join(lines, "\n");
}

}  // namespace

DrawnBoard read_board(const TomlSection& section) {
  const std::vector<std::string> keys = {"shape", "size", "diagram"};
  check_keys(section.table(), keys);
  const std::string shape = with_context(section.place("shape"), [given = section.word_or(
                                                                      "shape", "square")] {
    return Option::choice("shape", {"square", "star", "hexagons"}, "square", "").canonical(given);
  });
  const std::string key = section.has("diagram") || shape == "hexagons" ? "diagram" : "size";
  if (shape == "star" && section.has(key)) {
    section.refuse(
        key, fmt::format("the star takes no {}; draw another with shape = \"hexagons\"", key));
  }
  if (shape == "star") {
    return {Grid::star()};
  }
  if (key == "diagram" && section.has("size")) {
    section.refuse("size", "a board that is drawn as a diagram takes no size");
  }
  DrawnBoard board = key == "size" ? DrawnBoard{read_rectangle(section)}
                                   : read_diagram(section, shape == "hexagons");
  check_span(section, key, board.grid, kMaxCells);
  return board;
}

std::string board_text(const Grid& grid) {
  if (grid == Grid::star()) {
    return "shape = \"star\"\n";
  }
  if (grid == Grid::rectangle(grid.columns, grid.rows)) {
    return fmt::format("size = {}\n", grid.columns == grid.rows
                                          ? fmt::format("{}", grid.rows)
                                          : fmt::format("[{}, {}]", grid.columns, grid.rows));
  }
  return fmt::format("{}diagram = '''\n{}\n'''\n", grid.hexagonal ? "shape = \"hexagons\"\n" : "",
                     diagram_text(grid));
}

}  // namespace ludolab::race
