#pragma once

#include <span>
#include <vector>

#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/lab/mechanisms/mechanisms.hpp"

namespace ludolab::lab {

/// A small race that shows a combination of mechanisms.
struct Invention {
  Mechanisms combination;
  race::Design design;
};

/// The smallest combinations of two or more that include `wanted`, that none of the `games` has,
/// and that a race can have.
std::vector<Invention> unused_combinations(std::span<const Mechanisms> games,
                                           const Mechanisms& wanted);

}  // namespace ludolab::lab
