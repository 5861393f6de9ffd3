#pragma once

#include <vector>

#include "ludolab/core/games/composed/program.hpp"

namespace ludolab::composed {

/// By cell, its image under a rotation or a reflection of the board.
using CellMap = std::vector<int>;

struct Symmetries {
  /// The maps that leave every rule as it is. The first is the identity.
  std::vector<CellMap> of_the_rules;
  /// By seat, a map that turns its rules into those of seat 0. It is empty if there is none.
  std::vector<CellMap> views;
};

/// Whether a move and its image must have the same mark. That matters only where moves are mapped.
enum class Marks { kIgnored, kCompared };

/// Compares the compiled rules with their images, so a symmetry that it finds is a true one.
Symmetries find_symmetries(const CompiledRules& rules, Marks marks = Marks::kIgnored);

}  // namespace ludolab::composed
