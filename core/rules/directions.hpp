#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/board/directions.hpp"
#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// Which way is forward for an army: from its camp to its target, rounded to the nearest of eight
/// directions on squares, or twelve on hexagons.
Point heading_of(const Grid& grid, const Army& army);

/// Returns the target's furthest cell along the army's heading or, of several, the most central.
Point natural_tip(const Grid& grid, const Army& army);

struct DirectionWords {
  std::string phrase;
  std::string prose;
};

/// Finds a few phrases that together give these directions to every army of a kind, by greedy set
/// cover.
std::vector<DirectionWords> words_for(const Rules& rules, std::string_view kind,
                                      std::vector<Point> Movement::*directions);

}  // namespace ludolab::race
