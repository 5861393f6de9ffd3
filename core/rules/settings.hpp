#pragma once

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/core/options.hpp"

// The keys of a rule file that take one word each. A command line can override them.

namespace ludolab::race {

/// Those of [rules], with their defaults.
Options game_settings();
/// Those of a kind of piece that jumps.
Options jump_settings();

// These throw a Flaw for settings that contradict each other.
void apply_settings(const Options& settings, Rules& rules);
void apply_settings(const Options& settings, Movement& movement);

Options settings_of(const Rules& rules);
Options settings_of(const Movement& movement);

}  // namespace ludolab::race
