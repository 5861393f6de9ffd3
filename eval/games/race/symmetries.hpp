#pragma once

#include <cstdint>
#include <vector>

#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// How a seat sees the board: through the isometry that makes its armies look most like those of
/// seat 0.
struct Perspective {
  std::vector<int> cells;  ///< by cell, its image
  /// By army, a hash of what it is to the seat: whose it is, how it moves, where its seat comes
  /// from and where it must go.
  std::vector<std::uint64_t> roles;
};

/// A rotation or reflection that leaves the rules as they are.
struct Symmetry {
  std::vector<int> cells;   ///< by cell, its image
  std::vector<int> armies;  ///< by army, the one whose place it takes
};

struct Symmetries {
  std::vector<Perspective> perspectives;  ///< by seat
  std::vector<Symmetry> of_the_rules;     ///< without the identity
};

Symmetries find_symmetries(const Rules& rules);

}  // namespace ludolab::race
