#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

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

struct GridLayout {
  int columns = 0;
  int rows = 0;
  int cell_width = 1;
  bool first_row_on_top = false;
};

/// Draws a rectangular board with its column letters and row numbers.
std::string draw_grid(const GridLayout& layout, const std::function<std::string(Point)>& cell_text);

}  // namespace ludolab
