#pragma once

#include <cstdint>
#include <string>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab::test {

/// Writes a random rule file of version 2. The reader accepts most of them.
std::string random_rule_file(Random& random);

struct RandomRules {
  std::string text;
  LoadedGame game;
};

/// Returns the first of a seed's rule files that the reader accepts.
RandomRules random_rules(std::uint64_t seed);

}  // namespace ludolab::test
