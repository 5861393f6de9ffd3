#pragma once

#include <vector>

#include "ludolab/core/rules/language/scope.hpp"

namespace ludolab::composed {

/// Returns the sums of the dice in [throw]. Their weights add up to a number that fits an int.
std::vector<Throw> read_throws(const TomlSection& section, Scope& scope);

}  // namespace ludolab::composed
