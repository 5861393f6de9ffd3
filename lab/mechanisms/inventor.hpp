#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/lab/mechanisms/mechanisms.hpp"

namespace ludolab::lab {

/// A small game that has a given combination of mechanisms.
struct Invention {
  Mechanisms combination;
  std::string name;
  std::string rule_file;
};

/// Invents a game for each of the smallest combinations of two or more mechanisms that include
/// `wanted`, that none of the `games` has, and for which one is found. It is a race if a race can
/// have them, and otherwise a game of the rule language.
std::vector<Invention> unused_combinations(std::span<const Mechanisms> games,
                                           const Mechanisms& wanted);

}  // namespace ludolab::lab
