#include "ludolab/core/rules/board.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <climits>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/options.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

/// The generator shifts by up to three rows at once, which must be less than a word.
constexpr int kWidestBoard = 20;
constexpr int kTallestBoard = 32;

/// A symbol of a diagram, and its place in its line.
struct Symbol {
  char character;
  int indent;
};

struct DiagramRow {
  std::vector<Symbol> symbols;
  std::string place;
};

DiagramRow read_diagram_row(std::string_view line, std::size_t number) {
  DiagramRow row{.place = fmt::format("line {}", number)};
  for (int indent = 0; const char character : line) {
    if (character == '.' || character == '#' ||
        std::isalpha(static_cast<unsigned char>(character)) != 0) {
      row.symbols.push_back({character, indent});
    } else if (character != ' ') {
      throw InputError(
          fmt::format("{}: a diagram has spaces, '.' for a cell, '#' for a hole and the armies' "
                      "letters, not {}",
                      row.place, quote(split(line.substr(indent), ' ').front())));
    }
    ++indent;
  }
  if (std::ranges::count(row.symbols, '#', &Symbol::character) == std::ssize(row.symbols)) {
    throw InputError(row.place + ": each row of the diagram needs a cell");
  }
  return row;
}

/// Returns the diagram's rows, from the bottom.
std::vector<DiagramRow> diagram_rows(const TomlSection& section) {
  const std::string text = section.word("diagram");
  const toml::source_region& source = section.node("diagram").source();
  const std::vector<std::string_view> lines = split(text, '\n');
  std::vector<DiagramRow> rows;
  for (std::size_t back = 0; back < lines.size(); ++back) {
    if (const std::string_view line = lines[lines.size() - 1 - back]; !trim(line).empty()) {
      rows.push_back(read_diagram_row(
          line.substr(0, line.find_last_not_of(" \t\r") + 1),
          source.end.line - std::min<std::size_t>(back, source.end.line - source.begin.line)));
    }
  }
  if (rows.empty() || rows.size() > kTallestBoard) {
    section.refuse("diagram",
                   fmt::format("the diagram has {} rows, not 1 to {}", rows.size(), kTallestBoard));
  }
  return rows;
}

int column_of(std::span<const DiagramRow> rows, int row, std::size_t index, bool hexagonal) {
  const auto& [symbols, place] = rows[row];
  if (!hexagonal) {
    if (symbols.size() != rows.back().symbols.size()) {
      throw InputError(fmt::format("{}: this row has {}, and the top one {}; fill it up with '#'",
                                   place, count_of(std::ssize(symbols), "symbol"),
                                   rows.back().symbols.size()));
    }
    return static_cast<int>(index);
  }
  const int halves = symbols[index].indent - rows.front().symbols.front().indent - row;
  if (halves % 2 != 0) {
    throw InputError(
        place + ": hexagons stand two characters apart, and each row one character off the next");
  }
  return halves / 2;
}

/// Rows of hexagons can be packed closer than the board's width, as long as each row's bits begin
/// after those of the row below.
int tightest_stride(const Grid& grid) {
  int stride = 2;
  for (int row = 1; row < grid.rows; ++row) {
    stride = std::max(stride, grid.points_in_row(row - 1).back().column -
                                  grid.points_in_row(row).front().column + 1);
  }
  return stride;
}

DrawnBoard read_diagram(const TomlSection& section, bool hexagonal) {
  const std::vector<DiagramRow> rows = diagram_rows(section);
  std::vector<std::pair<Point, char>> cells;
  int leftmost = hexagonal ? INT_MAX : 0;
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (std::size_t index = 0; index < rows[row].symbols.size(); ++index) {
      const int column = column_of(rows, row, index, hexagonal);
      if (const char character = rows[row].symbols[index].character; character != '#') {
        cells.push_back({{column, row}, character});
        leftmost = std::min(leftmost, column);
      }
    }
  }
  DrawnBoard board{{.columns = hexagonal ? 0 : static_cast<int>(rows.front().symbols.size()),
                    .rows = static_cast<int>(rows.size()),
                    .hexagonal = hexagonal}};
  Grid& grid = board.grid;
  for (const auto& [drawn, character] : cells) {
    grid.points.push_back(drawn - Point{leftmost, 0});
    grid.columns = std::max(grid.columns, grid.points.back().column + 1);
    if (character != '.') {
      board.letters[character].push_back(grid.points.back());
    }
  }
  grid.stride = hexagonal ? tightest_stride(grid) : grid.columns;
  if (hexagonal && grid.points == Grid::star().points) {
    grid = Grid::star();
  }
  return board;
}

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
  const Grid& grid = board.grid;
  if (grid.stride > kWidestBoard || grid.columns > kWidestBoard + kTallestBoard ||
      grid.bits() > kMaxCells) {
    section.refuse(
        key, fmt::format(
                 "the board is {} cells wide and spans {} with its gaps; the limits are {} and {}",
                 grid.hexagonal && grid.columns <= kWidestBoard + kTallestBoard ? grid.stride
                                                                                : grid.columns,
                 grid.bits(), kWidestBoard, kMaxCells));
  }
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
