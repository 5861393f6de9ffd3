#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::race {

/// Why rules cannot be played, with the key of a rule file that is to blame.
struct Flaw : InputError {
  Flaw(std::string_view blamed_key, const std::string& cause, std::optional<int> blamed_army = {})
      : InputError(cause), key(blamed_key), army(blamed_army) {}

  std::string_view key;  ///< refers to a literal
  std::optional<int> army;
};

/// Throws the first Flaw. Each army must have a camp and a target on the board.
void check_rules(const Rules& rules);

}  // namespace ludolab::race
