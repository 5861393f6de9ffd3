#include "ludolab/core/rules/language/board_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/board/cell_list.hpp"
#include "ludolab/core/board/directions.hpp"
#include "ludolab/core/rules/diagram.hpp"
#include "ludolab/core/rules/values.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

/// In the order of Shape.
constexpr std::array<std::string_view, 6> kShapeKeywords = {"square",   "rhombus",  "hexagon",
                                                            "triangle", "hexagons", "graph"};

Grid read_sized_grid(const TomlSection& section, Shape shape, Scope& scope) {
  const int longest = shape == Shape::kHexagon ? (kLongestSide + 1) / 2 : kLongestSide;
  const std::vector<int> sides = scope.read_numbers(section, "size", {1, longest});
  const bool is_regular = shape == Shape::kHexagon || shape == Shape::kTriangle;
  if (sides.size() > (is_regular ? 1 : 2)) {
    section.refuse("size", is_regular ? "the 'size' of this shape is one number"
                                      : "'size' is one number, or [columns, rows]");
  }
  const int side = sides.front();
  Grid grid =
      shape == Shape::kHexagon ? Grid::square(2 * side - 1) : Grid::rectangle(side, sides.back());
  // These shapes are a rhombus with corners cut off.
  std::erase_if(grid.points, [&](Point point) {
    const int beyond_diagonal = point.column + point.row - (grid.rows - 1);
    return (shape == Shape::kTriangle && beyond_diagonal > 0) ||
           (shape == Shape::kHexagon && std::abs(beyond_diagonal) >= side);
  });
  if (shape != Shape::kSquare) {
    grid.hexagonal = true;
    grid.stride = grid.tightest_stride();
  }
  return grid;
}

LetteredBoard read_drawn_board(const TomlSection& section, Shape shape) {
  if (shape == Shape::kGraph) {
    return read_graph(section);
  }
  DrawnBoard drawn = read_diagram(section, shape == Shape::kHexagons);
  return {{shape, std::move(drawn.grid)}, std::move(drawn.letters)};
}

Point parse_heading(const Grid& grid, const std::string& text) {
  std::vector<DirectionFamily> compass = families_on(grid);
  std::erase_if(compass, [](const DirectionFamily& family) { return family.ways.size() > 1; });
  if (grid.hexagonal) {
    // No neighbour lies straight up, but a seat may face that way.
    compass.push_back({"north", "", {{-1, 2}}});
    compass.push_back({"south", "", {{1, -2}}});
  }
  const std::string word = Option::choice("a heading", names_of(compass), "", "").canonical(text);
  return std::ranges::find(compass, word, &DirectionFamily::name)->ways.front();
}

std::optional<Point> next_on_board(const Board& board, Point point, Point way) {
  if (board.shape != Shape::kGraph) {
    return board.grid.contains(point + way) ? std::optional(point + way) : std::nullopt;
  }
  const auto link = std::ranges::find_if(
      board.links, [&](const Link& line) { return line.from == point && line.way == way; });
  return link == board.links.end() ? std::nullopt : std::optional(link->to);
}

/// Parses a cell, or a straight run such as `f2-a2`.
std::vector<Point> parse_straight_run(const Board& board, std::string_view word) {
  const std::size_t dash = word.find('-');
  const Point first = parse_cell(board.grid, word.substr(0, dash));
  const Point last =
      dash == std::string_view::npos ? first : parse_cell(board.grid, word.substr(dash + 1));
  const std::vector<Point> ways = families_on(board.grid).front().ways;
  for (const Point way : ways) {
    std::vector<Point> run;
    for (std::optional<Point> at = first; at; at = next_on_board(board, *at, way)) {
      run.push_back(*at);
      if (*at == last) {
        return run;
      }
    }
  }
  throw InputError(fmt::format("{} is not a straight, unbroken run of cells", quote(word)));
}

std::vector<Point> parse_track_cells(const Board& board, std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::vector<Point> path;
  for (const std::string_view word : split_words(text)) {
    for (const Point point : parse_straight_run(board, word)) {
      const bool was_closed = path.size() > 2 && path.front() == path.back();
      const bool closes = path.size() > 1 && point == path.front();
      if (was_closed || (has(path, point) && !closes)) {
        throw InputError(fmt::format("the track has {} twice; only a loop ends on its first cell",
                                     point_text(was_closed ? path.front() : point)));
      }
      path.push_back(point);
    }
  }
  if (path.size() < 2) {
    throw InputError("a track needs at least two cells");
  }
  return path;
}

}  // namespace

LetteredBoard read_lettered_board(const TomlSection& section, Scope& scope) {
  const auto shape = read_choice<Shape>(section, "shape", kShapeKeywords);
  const bool needs_diagram = shape == Shape::kHexagons || shape == Shape::kGraph;
  if (!needs_diagram && !section.has("diagram")) {
    return {{shape, read_sized_grid(section, shape, scope)}};
  }
  if (!needs_diagram && shape != Shape::kSquare) {
    section.refuse("diagram", "this shape takes a size; draw another with shape = \"hexagons\"");
  }
  if (section.has("size")) {
    section.refuse("size", "a board that is drawn as a diagram takes no size");
  }
  LetteredBoard drawn = read_drawn_board(section, shape);
  if (const Grid& grid = drawn.board.grid; std::max(grid.columns, grid.rows) > kLongestSide) {
    section.refuse("diagram", fmt::format("the board has {} and {}; the limit is {} of each",
                                          count_of(grid.columns, "column"),
                                          count_of(grid.rows, "row"), kLongestSide));
  }
  return drawn;
}

std::vector<Point> read_headings(const TomlSection& file, const Scope& scope) {
  const Rules& rules = scope.rules();
  const auto parse = [&](const std::string& text) {
    return with_context(file.place("headings"),
                        [&] { return parse_heading(rules.board.grid, text); });
  };
  if (file.has("headings")) {
    return scope.read_by_seat(file, "headings", parse);
  }
  const std::array<std::string, 4> clockwise = {"north", "east", "south", "west"};
  std::vector<Point> headings(rules.seats());
  for (int seat = 0; seat < rules.seats(); ++seat) {
    headings[seat] = parse(clockwise[rules.seats() == 2 ? 2 * seat : seat % 4]);
  }
  return headings;
}

Track read_track(const TomlSection& tracks, const std::string& name, const Scope& scope) {
  return {name, scope.read_by_seat(tracks, name, [&](const std::string& text) {
            return with_context(tracks.place(name),
                                [&] { return parse_track_cells(scope.rules().board, text); });
          })};
}

}  // namespace ludolab::composed
