#pragma once

#include <string>

#include "ludolab/core/rules/language/rules.hpp"

namespace ludolab::composed {

/// Describes the rules and the notation in English, as Markdown under the heading `title`.
std::string describe(const Rules& rules, const std::string& title);

}  // namespace ludolab::composed
