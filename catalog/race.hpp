#pragma once

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/core/race/rules.hpp"

namespace ludolab {

// Each width has a source file of its own, so that they compile side by side.
LoadedGame load_race_64(const race::Rules& rules, const Presets& presets);
LoadedGame load_race_128(const race::Rules& rules, const Presets& presets);
LoadedGame load_race_256(const race::Rules& rules, const Presets& presets);

/// Runs a race game on the narrowest bitboards that hold its board.
inline LoadedGame load_race(const race::Rules& rules, const Presets& presets) {
  if (rules.grid.bits() <= 64) {
    return load_race_64(rules, presets);
  }
  return rules.grid.bits() <= 128 ? load_race_128(rules, presets) : load_race_256(rules, presets);
}

}  // namespace ludolab
