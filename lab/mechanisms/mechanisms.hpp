#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"

namespace ludolab::lab {

struct Mechanism {
  std::string_view name;
  std::string_view meaning;
  /// Whether a race has it. Null for one that no race can have.
  bool (*is_in)(const race::Rules&) = nullptr;
};

std::span<const Mechanism> all_mechanisms();

/// Throws an InputError that names the nearest.
const Mechanism& find_mechanism(std::string_view name);

/// Names, in the order of the catalogue, and then any that only a game's own code knows.
using Mechanisms = std::vector<std::string>;

Mechanisms mechanisms_of(const race::Rules& rules);
Mechanisms mechanisms_of(const LoadedGame& game);

bool has_all(const Mechanisms& game, const Mechanisms& wanted);

/// Jaccard's index: what both have, as a share of what either has.
double similarity(const Mechanisms& one, const Mechanisms& other);

}  // namespace ludolab::lab
