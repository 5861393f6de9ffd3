#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// The line from an army's rearmost cell to the tip of its target.
class RaceAxis {
 public:
  RaceAxis(const Rules& rules, const Army& army);

  [[nodiscard]] Point direction() const { return tip_ - rear_; }
  [[nodiscard]] double length() const { return distance(rear_, tip_); }

  /// Returns the straight-line distance to the tip, plus the steps that holes in the board add.
  [[nodiscard]] double to_go(Point point) const {
    constexpr double kDetourWeight = 1.5;  // so that a step round a hole gains more than it loses
    return distance(point, tip_) + kDetourWeight * detours_[grid_.index_of(point)];
  }

  /// Returns the distance from the tip of the point's projection onto the axis.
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

/// Whether the target is compact round its tip, so that heading for the tip fills it. A long or
/// scattered target is not.
bool has_compact_target(const Grid& grid, const Army& army);

}  // namespace ludolab::race
