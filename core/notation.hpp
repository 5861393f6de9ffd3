#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab {

inline constexpr std::string_view kPassText = "pass";

/// A place on a grid, counted from 0: `a1` is {0, 0}.
struct Point {
  int column = 0;
  int row = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) {
    return {a.column + b.column, a.row + b.row};
  }
  friend constexpr Point operator-(Point a, Point b) {
    return {a.column - b.column, a.row - b.row};
  }
};

/// Columns after `z` are `aa`, `ab`, ...
std::string column_text(int column);
std::string point_text(Point point);

/// Reads either letter case. The caller checks that the point is on its board.
std::optional<Point> parse_point(std::string_view text);

// FEN-style boards list their rows from the top, between slashes. `widths` go from the bottom, and
// a Point's column counts the cells of its own row. The parsers throw an InputError.

/// Returns the rows' texts, from the bottom.
std::vector<std::string_view> split_rows(std::string_view text, int rows);

/// `letter_at` gives 0 for an empty cell. A run of empty cells is written as its length.
std::string rows_text(std::span<const int> widths, const std::function<char(Point)>& letter_at);

/// Parses what `rows_text` writes. Error messages number the rows from `first_number`.
void parse_rows(std::string_view text, std::span<const int> widths, int first_number,
                const std::function<void(Point, char)>& put);

struct GridLayout {
  int columns = 0;
  int rows = 0;
  int cell_width = 1;
  bool first_row_on_top = false;
};

/// Draws a rectangular board with its column letters and row numbers.
std::string draw_grid(const GridLayout& layout, const std::function<std::string(Point)>& cell_text);

}  // namespace ludolab
