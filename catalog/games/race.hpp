#pragma once

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/core/games/race/rules.hpp"

namespace ludolab {

// Each bitboard width has a source file of its own, so that they compile in parallel.
LoadedGame load_race_64(race::Rules rules, const Presets& presets);
LoadedGame load_race_128(race::Rules rules, const Presets& presets);
LoadedGame load_race_256(race::Rules rules, const Presets& presets);

/// The searches that play a race best, by its seats and its kind of jump.
Presets race_presets(const race::Rules& rules);

/// Runs a race game on the narrowest bitboards that hold its board.
LoadedGame load_race(const race::Rules& rules, const Presets& presets);

}  // namespace ludolab
