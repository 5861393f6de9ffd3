#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/board/grid.hpp"

namespace ludolab {

/// A dot product below this counts as a right angle.
inline constexpr double kNearlyLevel = 1e-9;

inline double dot(Spot a, Spot b) { return a.x * b.x + a.y * b.y; }

/// A named set of directions, such as `diagonal` or `knight`.
struct DirectionFamily {
  std::string name;
  std::string prose;
  std::vector<Point> ways;
};

/// The first family has every neighbour.
std::vector<DirectionFamily> families_on(const Grid& grid);

/// The words that a phrase may have on this board.
std::vector<std::string> direction_words(const Grid& grid);

/// The directions of a phrase such as "forward diagonal". Throws an InputError for a wrong word.
std::vector<Point> directions_in(std::string_view phrase, const Grid& grid, Point heading);

}  // namespace ludolab
