#pragma once

#include <span>
#include <string>

#include "ludolab/cli/command.hpp"

namespace ludolab::cli {

/// The man page, in roff.
std::string manual(std::span<const Command> commands, const Registry& registry);

}  // namespace ludolab::cli
