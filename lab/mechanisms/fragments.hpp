#pragma once

#include <optional>

#include "ludolab/lab/mechanisms/mechanisms.hpp"
#include "ludolab/lab/mechanisms/sketch.hpp"

namespace ludolab::lab {

/// Puts a small game of the rule language together, from a fragment for each mechanism and those
/// that it builds on. Returns nothing if one has no fragment. Fragments may contradict each other,
/// so the result still needs to be checked.
std::optional<Sketch> sketch_game(const Mechanisms& combination, const std::string& name,
                                  const std::string& summary);

}  // namespace ludolab::lab
