#include "ludolab/catalog/games/race.hpp"

#include "ludolab/rl/games/schemes.hpp"

namespace ludolab {

Presets race_presets(const race::Rules& rules) {
  Presets presets{.strongest =
                      "alphabeta:width=24,leaf_width=all,retreats=false,history=true,lmr=0.5,"
                      "lmr_root=1,late_moves=8,futility=0.2,deeper=true,eval_cache=true",
                  .search_defaults = {"alphabeta:restless=0.1,eval_cache=true",
                                      "mcts:rollout=0,c=0.1,widen=0.5"},
                  .opening_plies = rules.limit > 2 ? 2 * rules.seats : 0};
  presets.strongest += rules.seats > 2 ? ",model=brs" : "";
  const race::Jump jump = rules.movements.front().jump;
  // Searches that block each other can wall in each other's last pieces, so that nobody finishes.
  if (jump == race::Jump::kFree) {
    // With free jumps, an opponent can fill any gap in a target at once.
    presets.strongest = "alphabeta";
    presets.search_defaults = {"alphabeta:model=race,width=8,restless=0.1",
                               "mcts:rollout=0,c=0.1,widen=0.1"};
  } else if (rules.deadline) {
    presets.search_defaults.front() += ",rivalry=0";
    presets.strongest += ",rivalry=0.4";
  }
  if (rules.seats > 3 && jump != race::Jump::kShort) {
    // So much changes between a seat's moves that MCTS's averages beat one principal variation.
    presets.strongest = "mcts";
  }
  return presets;
}

LoadedGame load_race(const race::Rules& rules, const Presets& presets) {
  const auto load_with = [&](auto load, auto scheme) {
    LoadedGame game = load(rules, presets);
    game.race_rules = std::make_shared<const race::Rules>(rules);
    game.scheme = [scheme, shared = game.race_rules](const AnyGame& /*rules*/) {
      return scheme(*shared);
    };
    return game;
  };
  if (rules.grid.bits() <= 64) {
    return load_with(load_race_64, rl::race_scheme<64>);
  }
  return rules.grid.bits() <= 128 ? load_with(load_race_128, rl::race_scheme<128>)
                                  : load_with(load_race_256, rl::race_scheme<256>);
}

}  // namespace ludolab
