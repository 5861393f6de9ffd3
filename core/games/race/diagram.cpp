#include <functional>

#include <fmt/core.h>

#include "ludolab/core/games/race/notation.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::race {
namespace {

/// A column runs up to the right, so each row names its two ends instead.
std::string draw_hexagonal(const Grid& grid, const std::function<std::string(Point)>& cell_text) {
  const auto indent = [](Point point) { return 2 * point.column + point.row; };
  const int leftmost = indent(std::ranges::min(grid.points, {}, indent));
  std::string text;
  for (int row = grid.rows - 1; row >= 0; --row) {
    const std::vector<Point> points = grid.points_in_row(row);
    text += fmt::format("{:>{}}", point_text(points.front()),
                        2 * (indent(points.front()) - leftmost) + 3);
    for (Point point = points.front(); point.column <= points.back().column; ++point.column) {
      text += fmt::format(" {:^3}", cell_text(point));
    }
    text += fmt::format(" {}\n", point_text(points.back()));
  }
  return text;
}

std::string legend(const Rules& rules, const Placement& placement) {
  std::vector<std::string> aims;
  std::string hands;
  for (std::size_t index = 0; index < rules.armies.size(); ++index) {
    const Army& army = rules.armies[index];
    aims.push_back(fmt::format("{} (seat {}) to {}", army.letter, army.seat, point_text(army.tip)));
    hands.append(army.size() - placement.armies[index].size(), army.letter);
  }
  return fmt::format(
      "{}\n{}; + is an empty target cell{}\n",
      rules.legend.empty() ? join(aims, ", ") : rules.legend,
      hands.empty() ? fmt::format("Move {} of {}",
                                  std::min(placement.move_number(rules), rules.limit), rules.limit)
                    : "To be dropped: " + hands,
      rules.grid.holes().empty() ? "" : ", # a hole");
}

}  // namespace

std::string draw_placement(const Rules& rules, const Placement& placement) {
  const auto cell_text = [&](Point point) -> std::string {
    if (!rules.grid.contains(point)) {
      return "#";
    }
    if (const Army* army = placement.army_on(rules, point)) {
      return army->label.empty() ? std::string(1, army->letter) : army->label;
    }
    const bool in_a_target = std::ranges::any_of(
        rules.armies, [&](const Army& army) { return has(army.target, point); });
    return in_a_target ? "+" : ".";
  };
  const Grid& grid = rules.grid;
  const int width = std::ranges::all_of(rules.armies, &std::string::empty, &Army::label) ? 1 : 3;
  return (grid.hexagonal ? draw_hexagonal(grid, cell_text)
                         : draw_grid({grid.columns, grid.rows, width}, cell_text)) +
         legend(rules, placement);
}

}  // namespace ludolab::race
