#include "ludolab/core/board/cell_list.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr int kWidestReach = 40;

/// Parses what follows the word "within", and removes it from `rest`.
std::vector<Point> take_neighbourhood(const Grid& grid, std::string_view& rest) {
  const std::int64_t steps = parse_integer(take_word(rest)).value_or(-1);
  if (steps < 0 || steps > kWidestReach || take_word(rest) != "of") {
    throw InputError(fmt::format("'within' takes 0 to {} steps and a cell, as in 'within 3 of a1'",
                                 kWidestReach));
  }
  return grid.within(static_cast<int>(steps), parse_cell(grid, take_word(rest)));
}

std::vector<Point> parse_rectangle(const Grid& grid, std::string_view word) {
  const std::size_t dash = word.find('-');
  const Point first = parse_cell(grid, word.substr(0, dash));
  const Point last =
      dash == std::string_view::npos ? first : parse_cell(grid, word.substr(dash + 1));
  std::vector<Point> points;
  std::ranges::copy_if(grid.points, std::back_inserter(points), [&](Point point) {
    return (point.column - first.column) * (point.column - last.column) <= 0 &&
           (point.row - first.row) * (point.row - last.row) <= 0;
  });
  return points;
}

}  // namespace

Point parse_cell(const Grid& grid, std::string_view word) {
  const auto point = parse_point(word);
  if (!point) {
    const std::vector<std::string> phrases = {"within", "opposite"};
    const auto meant = nearest_word(word, phrases);
    throw InputError(fmt::format("{} is not a cell, such as a1{}", quote(word),
                                 meant ? fmt::format("; did you mean '{}'?", *meant) : ""));
  }
  if (!grid.contains(*point)) {
    const Point near = {std::min(point->column, grid.columns), std::min(point->row, grid.rows)};
    const Point nearest = std::ranges::min(
        grid.points, {}, [&](Point cell) { return grid.squared_distance(cell, near); });
    throw InputError(fmt::format("{} is {}; the nearest cell is {}", quote(word),
                                 has(grid.holes(), *point) ? "a hole" : "off the board",
                                 point_text(nearest)));
  }
  return *point;
}

std::vector<Point> parse_cells(const Grid& grid, std::string_view text) {
  std::string spaced = lowercase(text);
  std::ranges::replace(spaced, ',', ' ');
  std::vector<Point> points;
  for (std::string_view rest = trim(spaced); !rest.empty();) {
    const std::string_view word = take_word(rest);
    std::vector<Point> more =
        word == "within" ? take_neighbourhood(grid, rest) : parse_rectangle(grid, word);
    more.insert(more.end(), points.begin(), points.end());
    points = in_order(more);
  }
  if (points.empty()) {
    throw InputError("the list of cells is empty");
  }
  return points;
}

std::string cells_text(const Grid& grid, const std::vector<Point>& points) {
  const std::vector<Point> sorted = in_order(points);
  std::vector<std::string> runs;
  for (auto first = sorted.begin(); first != sorted.end();) {
    auto last = first;
    while (last + 1 != sorted.end() && last[1] == *last + Point{1, 0}) {
      ++last;
    }
    runs.push_back(point_text(*first) + (last == first ? "" : '-' + point_text(*last)));
    first = last + 1;
  }
  for (const Point centre : runs.size() > 2 ? sorted : std::vector<Point>()) {
    for (int steps = 1; steps < std::ssize(runs); ++steps) {
      if (grid.within(steps, centre) == sorted) {
        return fmt::format("within {} of {}", steps, point_text(centre));
      }
    }
  }
  return join(runs, " ");
}

std::vector<Point> opposite_cells(const Grid& grid, std::vector<Point> points) {
  for (Point& point : points) {
    point = grid.turned(point);
  }
  return in_order(points);
}

}  // namespace ludolab
