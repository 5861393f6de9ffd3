#include "ludolab/core/rules/diagram.hpp"

#include <algorithm>
#include <cctype>
#include <climits>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

/// A symbol of a diagram, and its place in its line.
struct Symbol {
  char character;
  int indent;
};

struct DiagramRow {
  std::vector<Symbol> symbols;
  std::string place;
};

DiagramRow read_diagram_row(std::string_view line, const std::string& place) {
  DiagramRow row{.place = place};
  for (int indent = 0; const char character : line) {
    if (character == '.' || character == '#' ||
        std::isalpha(static_cast<unsigned char>(character)) != 0) {
      row.symbols.push_back({character, indent});
    } else if (character != ' ') {
      throw InputError(
          fmt::format("{}: a diagram has spaces, '.' for a cell, '#' for a hole and the pieces' "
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
  const std::vector<DiagramLine> lines = diagram_lines(section);
  std::vector<DiagramRow> rows;
  for (std::size_t back = 1; back <= lines.size(); ++back) {
    if (const auto& [text, place] = lines[lines.size() - back]; !text.empty()) {
      rows.push_back(read_diagram_row(text, place));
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

}  // namespace

std::vector<DiagramLine> diagram_lines(const TomlSection& section) {
  const std::string text = section.word("diagram");
  const toml::source_region& source = section.node("diagram").source();
  const std::vector<std::string_view> texts = split(text, '\n');
  std::vector<DiagramLine> lines;
  for (std::size_t after = texts.size(); const std::string_view line : texts) {
    const std::size_t number =
        source.end.line - std::min<std::size_t>(--after, source.end.line - source.begin.line);
    if (!lines.empty() || !trim(line).empty()) {
      lines.push_back({std::string(line.substr(0, line.find_last_not_of(" \t\r") + 1)),
                       fmt::format("line {}", number)});
    }
  }
  while (!lines.empty() && lines.back().text.empty()) {
    lines.pop_back();
  }
  return lines;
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
  grid.stride = hexagonal ? grid.tightest_stride() : grid.columns;
  if (hexagonal && grid.points == Grid::star().points) {
    grid = Grid::star();
  }
  return board;
}

void check_span(const TomlSection& section, std::string_view key, const Grid& grid, int most_bits) {
  if (grid.stride > kWidestBoard || grid.columns > kWidestBoard + kTallestBoard ||
      grid.bits() > most_bits) {
    section.refuse(
        key, fmt::format(
                 "the board is {} cells wide and spans {} with its gaps; the limits are {} and {}",
                 grid.hexagonal && grid.columns <= kWidestBoard + kTallestBoard ? grid.stride
                                                                                : grid.columns,
                 grid.bits(), kWidestBoard, most_bits));
  }
}

}  // namespace ludolab
