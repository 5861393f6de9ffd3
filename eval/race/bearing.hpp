#pragma once

#include <algorithm>
#include <cmath>

#include "ludolab/core/race/rules.hpp"

namespace ludolab::race {

/// The line from an army's rearmost cell to the tip of its target.
class Bearing {
 public:
  Bearing(const Grid& grid, const Army& army)
      : grid_(grid),
        tip_(army.tip),
        rear_(std::ranges::max(army.start, {}, [&](Point point) { return to_go(point); })) {}

  [[nodiscard]] Point course() const { return tip_ - rear_; }
  [[nodiscard]] double length() const { return to_go(rear_); }
  [[nodiscard]] double to_go(Point point) const { return distance(point, tip_); }

  /// From the tip, along the line.
  [[nodiscard]] double along(Point point) const {
    const double gone = distance(point, rear_);
    return (to_go(point) * to_go(point) - gone * gone + length() * length()) / (2 * length());
  }

  [[nodiscard]] double off_line(Point point) const {
    return std::sqrt(std::max(to_go(point) * to_go(point) - along(point) * along(point), 0.0));
  }

 private:
  [[nodiscard]] double distance(Point a, Point b) const {
    return std::sqrt(grid_.squared_distance(a, b));
  }

  const Grid& grid_;
  Point tip_;
  Point rear_;
};

}  // namespace ludolab::race
