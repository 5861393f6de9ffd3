#pragma once

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/core/games/race/rules.hpp"

namespace ludolab {

// Each bitboard width has a source file of its own, so that they compile in parallel.
LoadedGame load_race_64(race::Rules rules, const Presets& presets);
LoadedGame load_race_128(race::Rules rules, const Presets& presets);
LoadedGame load_race_256(race::Rules rules, const Presets& presets);

inline Presets race_presets(const race::Rules& rules) {
  Presets presets{.strongest = rules.seats > 2 ? "alphabeta:model=brs" : "alphabeta",
                  .search_defaults = {"alphabeta:restless=0.1", "mcts:rollout=0,c=0.1,widen=0.5"},
                  .opening_plies = rules.limit > 2 ? 2 * rules.seats : 0};
  const race::Jump jump = rules.movements.front().jump;
  // Searches that block each other can wall in each other's last pieces, so that nobody finishes.
  if (jump == race::Jump::kFree) {
    // With free jumps, an opponent can fill any gap in a target at once.
    presets.strongest = "alphabeta";
    presets.search_defaults = {"alphabeta:model=race,width=8,restless=0.1",
                               "mcts:rollout=0,c=0.1,widen=0.1"};
  } else if (rules.deadline) {
    presets.search_defaults.front() += ",rivalry=0";
    presets.strongest += rules.seats > 2 ? ",rivalry=0.4" : ":rivalry=0.4";
  } else if (rules.seats == 2 && rules.movements.size() == 1) {
    const bool few_pieces = rules.grid.hexagonal && rules.armies.size() == 2;
    presets.strongest += few_pieces ? ":width=8,leaf_width=6,retreats=false" : ":retreats=false";
  }
  if (rules.seats > 3 && jump != race::Jump::kShort) {
    // So much changes between a seat's moves that MCTS's averages beat one principal variation.
    presets.strongest = "mcts";
  }
  return presets;
}

/// Runs a race game on the narrowest bitboards that hold its board.
inline LoadedGame load_race(const race::Rules& rules, const Presets& presets) {
  const auto wide = rules.grid.bits() <= 128 ? load_race_128 : load_race_256;
  LoadedGame game = (rules.grid.bits() <= 64 ? load_race_64 : wide)(rules, presets);
  game.race_rules = std::make_shared<const race::Rules>(rules);
  return game;
}

}  // namespace ludolab
