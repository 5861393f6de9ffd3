#pragma once

#include <span>

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab::race {

/// Reads and validates a composed race's seats, board, pieces, armies and rules. `overrides`
/// replace the file's settings. Throws an InputError that names the line and the cause.
Rules read_race(const TomlSection& file, std::span<const Spec::Setting> overrides);

}  // namespace ludolab::race
