#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/stats/ratings.hpp"

namespace ludolab {

/// The players that remain once aliases have joined some.
struct AliasedPlayers {
  std::vector<std::string> names;
  std::vector<int> numbers;  ///< by original player, its place in `names`
};

/// Each alias is OLD=NEW, where OLD is one of `names`, and NEW is another or a new name. Throws an
/// InputError for any other text.
AliasedPlayers apply_aliases(std::span<const std::string> names,
                             std::span<const std::string> aliases);

/// Gives each player its entry of `numbers`. A game is dropped if one of its players gets a
/// negative number, or if all get the same.
SampleCounts renumbered(const SampleCounts& samples, std::span<const int> numbers);

}  // namespace ludolab
