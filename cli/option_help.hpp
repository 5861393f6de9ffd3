#pragma once

#include <span>
#include <string>

#include "ludolab/cli/json.hpp"
#include "ludolab/core/options.hpp"

namespace ludolab::cli {

Json options_json(std::span<const Option> options);

/// Formats the heading of a game or an agent, followed by an indented line for each option.
std::string options_text(const std::string& heading, std::span<const Option> options);

}  // namespace ludolab::cli
