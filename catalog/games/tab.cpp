#include "ludolab/core/games/tab/tab.hpp"

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/games/shipped_networks.hpp"
#include "ludolab/eval/games/tab/features.hpp"
#include "ludolab/rl/games/schemes.hpp"

namespace ludolab {
namespace {

[[gnu::cold]] LoadedGame load_tab(Options& options) {
  const tab::Rules rules{.columns = static_cast<int>(options.integer("columns")),
                         .rows = static_cast<int>(options.integer("rows")),
                         .reenter = options.flag("reenter"),
                         .pool = options.flag("pool"),
                         .invade_only_if_occupied = options.text("invade") == "occupied"};
  LoadedGame game = assemble<tab::Features>(
      tab::Tab(rules), {.strongest = "expectimax",
                        .search_defaults = {"expectimax:eval_cache=true", "mcts:rollout=0,c=0.2"}});
  game.scheme = [rules](const AnyGame& /*rules*/) { return rl::tab_scheme(rules); };
  game.mechanisms = {"square-board", "track",    "extra-throws", "release",
                     "capture",      "stacking", "elimination"};
  if (rules.pool) {
    game.mechanisms.emplace_back("pooled-throws");
  }
  if (rules.reenter) {
    game.mechanisms.emplace_back("re-entry");
  }
  return game;
}

}  // namespace

[[gnu::cold]] void add_tab(Registry& registry) {
  registry.add_game(
      {.name = "tab",
       .summary = "a running fight with throwing sticks",
       .rules = std::string(embedded_file("docs/games/tab.md")),
       .options = {Option::integer("columns", {7, 29}, 9, "cells in a row, and pieces per side"),
                   Option::integer("rows", {3, 4}, 4, "rows of the board"),
                   Option::flag("reenter", false, "a piece may turn back into its home row"),
                   Option::flag("pool", false, "all throws first, then the moves"),
                   Option::choice("invade", {"always", "occupied"}, "always",
                                  "when the enemy base may be entered")},
       .load = load_tab,
       .trained_weights = embedded_file("weights/tab.toml"),
       .trained_networks = shipped_networks("tab")});
}

}  // namespace ludolab
