#pragma once

#include <vector>

#include "ludolab/core/rules/language/scope.hpp"

// The lists of a rule file. Each entry is checked, and then left out if parameters rule it out.

namespace ludolab::composed {

/// Reads the effects of the file, or of one move.
std::vector<Effect> read_effects(const TomlSection& parent, Scope& scope);

/// The common effects must be in the scope's rules.
std::vector<MoveRule> read_move_rules(const TomlSection& file, Scope& scope);

std::vector<Ending> read_endings(const TomlSection& file, Scope& scope);

}  // namespace ludolab::composed
