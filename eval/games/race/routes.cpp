#include "ludolab/eval/games/race/routes.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "ludolab/eval/games/race/race_axis.hpp"

namespace ludolab::race {
namespace {

using Path = ShortestPaths::Path;

/// The least distance that is assigned to an unreachable cell.
constexpr int kNoWay = 12;

/// Returns the steps to `goals` on an empty board, in the order of the grid's points.
std::vector<int> distances_to(const Rules& rules, const Army& army, std::vector<Point> goals) {
  std::vector<int> steps =
      rules.grid.steps_to(std::move(goals), rules.movements[army.movement].steps);
  const int unreachable = std::max(*std::max_element(steps.begin(), steps.end()) + 1, kNoWay);
  std::replace(steps.begin(), steps.end(), -1, unreachable);
  return steps;
}

std::vector<Point> points_in(const Grid& grid, WideCells cells) {
  std::vector<Point> points;
  cells.for_each([&](int cell) { points.push_back(grid.point_of(cell)); });
  return points;
}

std::vector<Point> points_outside_home(const Rules& rules, Seat seat) {
  WideCells cells = rules.grid.cells_of(rules.grid.points);
  for (const Army& army : rules.armies) {
    if (army.seat == seat) {
      cells -= rules.grid.cells_of(army.start) | rules.grid.cells_of(army.drop_cells);
    }
  }
  return points_in(rules.grid, cells);
}

/// Returns the points outside a seat's targets from which one of its pieces could step to its own.
std::vector<Point> open_board(const Rules& rules, Seat seat) {
  const Grid& grid = rules.grid;
  WideCells open;
  WideCells targets;
  for (const Army& army : rules.armies) {
    if (army.seat == seat) {
      const std::vector<int> steps =
          grid.steps_to(army.target, rules.movements[army.movement].steps);
      for (std::size_t index = 0; index < steps.size(); ++index) {
        open |= steps[index] >= 0 ? WideCells::of(grid.cell_of(grid.points[index])) : WideCells();
      }
      targets |= grid.cells_of(army.target);
    }
  }
  return points_in(grid, open - targets);
}

/// Breaks ties without using cell indexes, whose order differs between the seats.
bool is_shorter(const Path& one, const Path& other) {
  return std::tie(one.steps, one.sideways, one.depth) <
         std::tie(other.steps, other.sideways, other.depth);
}

}  // namespace

[[gnu::cold]] ShortestPaths find_paths(const Rules& rules, const Army& army) {
  const Grid& grid = rules.grid;
  const Movement& movement = rules.movements[army.movement];
  const bool is_dropped = !army.drop_cells.empty();
  ShortestPaths found{.stand_in = grid.cell_of(army.camp().front()),
                      .walks = !is_dropped && !movement.jumps(),
                      .fans_out = !is_dropped && !has_compact_target(grid, army)};
  const std::vector<int> to_leave =
      distances_to(rules, army, points_outside_home(rules, army.seat));
  const std::vector<Point> open = open_board(rules, army.seat);
  for (const Point goal : in_order(army.target)) {
    const std::vector<int> steps = distances_to(rules, army, {goal});
    const int depth =
        std::min(open.empty() ? kNoWay : grid.steps_to_nearest(goal, open), kNoWay) - 1;
    found.depth = std::max(found.depth, depth);
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const Point from = grid.points[index];
      Path path{grid.cell_of(goal), {}, steps[index], std::abs(from.column - goal.column), depth};
      for (const Point step : movement.steps) {
        if (const int next = grid.index_of(from + step); next >= 0 && steps[next] < steps[index]) {
          path.first_steps |= WideCells::of(grid.cell_of(from + step));
        }
      }
      auto& [paths, steps_out] = found.places[grid.cell_of(from)];
      paths.insert(std::upper_bound(paths.begin(), paths.end(), path, is_shorter), path);
      steps_out = to_leave[index];
    }
  }
  return found;
}

}  // namespace ludolab::race
