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
  /// Tests whether a race has the mechanism. Null if no race can have it.
  bool (*is_in)(const race::Rules&) = nullptr;
};

std::span<const Mechanism> all_mechanisms();

/// Throws an InputError that suggests the nearest name if there is no such mechanism.
const Mechanism& find_mechanism(std::string_view name);

/// Names of mechanisms, in the order of `all_mechanisms()`, followed by any that only a game's own
/// code declares.
using Mechanisms = std::vector<std::string>;

Mechanisms mechanisms_of(const race::Rules& rules);
Mechanisms mechanisms_of(const composed::Rules& rules);
Mechanisms mechanisms_of(const LoadedGame& game);

bool has_all(const Mechanisms& game, const Mechanisms& wanted);

/// The Jaccard index: the size of the intersection divided by that of the union.
double similarity(const Mechanisms& one, const Mechanisms& other);

}  // namespace ludolab::lab
