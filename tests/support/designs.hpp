#pragma once

#include <cstdint>

#include "ludolab/catalog/loaded_game.hpp"

namespace ludolab::test {

/// A small, crowded race with a random board and a random choice of all the mechanisms but the
/// goal `closest`.
LoadedGame random_design(std::uint64_t seed);

}  // namespace ludolab::test
