#pragma once

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/core/options.hpp"

// The keys of a rule file that take one word each. A command line can override them.

namespace ludolab::race {

/// Returns the settings of [rules], with their defaults.
Options game_settings();
/// Returns the settings of a kind of piece that jumps, with their defaults.
Options jump_settings();

// `apply_settings` throws a RuleError for settings that contradict each other.
void apply_settings(const Options& settings, Rules& rules);
void apply_settings(const Options& settings, Movement& movement);

Options settings_of(const Rules& rules);
Options settings_of(const Movement& movement);

}  // namespace ludolab::race
