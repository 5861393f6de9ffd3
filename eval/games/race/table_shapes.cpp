#include <map>
#include <numbers>

#include <fmt/core.h>

#include "ludolab/eval/games/race/features.hpp"
#include "ludolab/eval/linear/table_shape.hpp"

namespace ludolab::race {

namespace {

/// Lays a table out on the board. `entry_at` gives a point's entry.
template <class EntryAt>
void append_board(const Grid& grid, TableShape& shape, EntryAt entry_at) {
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const Point point{column, row};
      shape.entries.push_back(grid.contains(point) ? std::optional<std::size_t>(entry_at(point))
                                                   : std::nullopt);
    }
  }
}

/// A hexagonal board is too wide for text, so it keeps the table's own coordinates.
TableShape distance_cells_shape(const Rules& rules) {
  if (rules.grid.hexagonal) {
    const auto distances = [](std::string name, int count) {
      TableAxis axis{std::move(name)};
      for (int unit = 0; unit < count; ++unit) {
        axis.labels.push_back(fmt::format("{:.1f}", unit / std::numbers::sqrt2));
      }
      return axis;
    };
    return {{as_rows(distances("distance to the tip", AxisCoordinates::kAlong)),
             as_columns(distances("distance off the line", AxisCoordinates::kAcross))}};
  }
  const AxisCoordinates coordinates(rules, rules.armies.front());
  TableShape shape{board_axes(rules.grid.rows, rules.grid.columns)};
  append_board(rules.grid, shape,
               [&](Point point) { return coordinates.places[rules.grid.cell_of(point)]; });
  return shape;
}

TableShape route_cells_shape(const Rules& rules, bool by_army) {
  using Sizes = RouteTableSizes;
  const Grid& grid = rules.grid;
  TableShape shape{board_axes(grid.rows, grid.columns)};
  TableAxis kinds{"piece"};
  for (const Army& army : rules.armies) {
    if (army.seat == 0 && (by_army || kinds.labels.empty())) {
      const std::size_t first = kinds.labels.size() % Sizes::kArmies * Sizes::kPlaces;
      kinds.labels.push_back(army.label.empty() ? std::string(1, army.letter) : army.label);
      append_board(grid, shape, [&](Point point) {
        return first + (point.row * grid.columns + point.column) % Sizes::kPlaces;
      });
    }
  }
  if (by_army) {
    shape.axes.insert(shape.axes.begin(), kinds);
  }
  return shape;
}

TableAxis formations_axis() {
  TableAxis axis{"count of"};
  for (const std::string_view heading : {"ahead", "aslant", "sideways"}) {
    for (const std::string_view what : {"own neighbours", "other neighbours", "jumps"}) {
      axis.labels.push_back(fmt::format("{} {}", what, heading));
    }
  }
  axis.labels.insert(axis.labels.end(),
                     {"second jumps", "third jumps", "fourth jumps", "landings in the target"});
  return axis;
}

}  // namespace

[[gnu::cold]] TableShape race_table_shape(const Rules& rules, const FeatureTable& table) {
  if (table.name.ends_with("cells") || table.name == "last_cell") {
    return has_uniform_pieces(rules) ? distance_cells_shape(rules)
                                     : route_cells_shape(rules, table.name == "army_cells");
  }
  constexpr int kRange = RouteTableSizes::kRange;
  const int size = static_cast<int>(table.size);
  const TableAxis turn{"to move", {"yes", "no"}};
  const std::map<std::string_view, std::vector<TableAxis>> axes = {
      {"outside", {capped_axis("pieces", 0, size / 2 - 1), turn}},
      {"mismatch", {capped_axis("pieces", 0, size - 1)}},
      {"formation", {turn, formations_axis()}},
      {"wait", {counting_axis("turns", 0, size - 1)}},
      {"needed", {capped_axis("pieces", 0, size / 2 - 1), turn}},
      {"nearest", {capped_axis("steps", 0, size / 2 - 1), turn}},
      {"offsets",
       {as_rows(counting_axis("rows to go", -kRange, kRange - 1)),
        as_columns(capped_axis("columns to go", 0, kRange - 1))}}};
  return {axes.at(table.name)};
}

}  // namespace ludolab::race
