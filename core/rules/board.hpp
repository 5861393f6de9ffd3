#pragma once

#include <string>

#include "ludolab/core/rules/diagram.hpp"

// The [board] of a race's rule file.

namespace ludolab::race {

DrawnBoard read_board(const TomlSection& section);

/// Writes the keys of the [board] section.
std::string board_text(const Grid& grid);

}  // namespace ludolab::race
