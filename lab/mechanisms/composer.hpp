#pragma once

#include <span>
#include <vector>

#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/lab/mechanisms/mechanisms.hpp"

namespace ludolab::lab {

/// A small race that has a given combination of mechanisms.
struct ComposedRace {
  Mechanisms combination;
  race::Design design;
};

/// Composes a race for each of the smallest combinations of two or more mechanisms that include
/// `wanted`, that none of the `games` has, and that a race can have.
std::vector<ComposedRace> unused_combinations(std::span<const Mechanisms> games,
                                              const Mechanisms& wanted);

}  // namespace ludolab::lab
