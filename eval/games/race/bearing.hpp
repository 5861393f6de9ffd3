#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// The line from an army's rearmost cell to the tip of its target.
class Bearing {
 public:
  Bearing(const Rules& rules, const Army& army)
      : grid_(rules.grid),
        tip_(army.tip),
        rear_(std::ranges::max(army.start, {}, [&](Point point) { return distance(point, tip_); })),
        detours_(grid_.steps_to(tip_, rules.movements[army.movement].steps)) {
    const Grid open = Grid::rectangle(grid_.columns, grid_.rows);
    const std::vector<int> direct = open.steps_to(tip_, rules.movements[army.movement].steps);
    for (std::size_t index = 0; index < detours_.size(); ++index) {
      detours_[index] = std::max(detours_[index] - direct[open.index_of(grid_.points[index])], 0);
    }
  }

  [[nodiscard]] Point course() const { return tip_ - rear_; }
  [[nodiscard]] double length() const { return distance(rear_, tip_); }

  /// The straight way, and the steps that holes in the board add to it.
  [[nodiscard]] double to_go(Point point) const {
    constexpr double kDetourWeight = 1.5;  // so that a step round a hole gains more than it loses
    return distance(point, tip_) + kDetourWeight * detours_[grid_.index_of(point)];
  }

  /// From the tip, along the line.
  [[nodiscard]] double along(Point point) const {
    const double left = distance(point, tip_);
    const double gone = distance(point, rear_);
    return (left * left - gone * gone + length() * length()) / (2 * length());
  }

  [[nodiscard]] double off_line(Point point) const {
    const double left = distance(point, tip_);
    return std::sqrt(std::max(left * left - along(point) * along(point), 0.0));
  }

 private:
  [[nodiscard]] double distance(Point a, Point b) const {
    return std::sqrt(grid_.squared_distance(a, b));
  }

  const Grid& grid_;
  Point tip_;
  Point rear_;
  std::vector<int> detours_;  ///< in the order of the grid's points
};

/// Whether heading for a target's tip is the way to fill it, unlike one that is long or in parts.
inline bool lies_round_its_tip(const Grid& grid, const Army& army) {
  const auto distance = [&](Point point) { return grid.squared_distance(point, army.tip); };
  const int furthest = distance(std::ranges::max(army.target, {}, distance));
  return 2 * std::ranges::count_if(grid.points,
                                   [&](Point point) { return distance(point) <= furthest; }) <=
         3 * std::ssize(army.target);
}

}  // namespace ludolab::race
