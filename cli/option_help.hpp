#pragma once

#include <span>
#include <string>

#include "ludolab/cli/json.hpp"
#include "ludolab/core/options.hpp"

namespace ludolab::cli {

Json options_json(std::span<const Option> options);

/// A line for a game or an agent, and an indented one for each of its options.
std::string options_text(const std::string& heading, std::span<const Option> options);

}  // namespace ludolab::cli
