#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::race {

/// Says why a set of rules cannot be played, and which key of a rule file is the cause.
struct RuleError : InputError {
  RuleError(std::string_view blamed_key, const std::string& cause,
            std::optional<int> blamed_army = {})
      : InputError(cause), key(blamed_key), army(blamed_army) {}

  std::string_view key;  ///< must refer to a string literal
  std::optional<int> army;
};

/// Throws a RuleError for the first problem. Each army must have a camp and a target on the board.
void check_rules(const Rules& rules);

}  // namespace ludolab::race
