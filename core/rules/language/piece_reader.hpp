#pragma once

#include <vector>

#include "ludolab/core/rules/language/board_reader.hpp"

// The tables [pieces.NAME]. They are read in two steps, since regions use the kinds' names, and the
// starts use regions.

namespace ludolab::composed {

/// Reads the kinds without their starts, and defines their names.
std::vector<Kind> read_kinds(const TomlSection& file, Scope& scope);

void read_starts(const TomlSection& file, DiagramLetters drawn, Scope& scope,
                 std::vector<Kind>& kinds);

}  // namespace ludolab::composed
