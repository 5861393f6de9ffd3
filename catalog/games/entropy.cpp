#include "ludolab/core/games/entropy/entropy.hpp"

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/games/shipped_networks.hpp"
#include "ludolab/eval/games/entropy/features.hpp"
#include "ludolab/rl/games/schemes.hpp"

namespace ludolab {
namespace {

[[gnu::cold]] LoadedGame load_entropy(Options& options) {
  const auto size = static_cast<int>(options.integer("size"));
  LoadedGame game = assemble<entropy::Features>(
      entropy::Entropy(size),
      {.strongest = "mcts:puct=0.05,c=0.2",
       .search_defaults = {"expectimax:prune=star2", "mcts:rollout=0,c=0.1,widen=0.5"}});
  game.oracle.final_lead = [](const AnyState& any) {
    constexpr double kPointsInALogOdd = 10;
    const auto& state = any.as<entropy::Entropy::State>();
    return (state.chips.score() - state.first_score) / kPointsInALogOdd;
  };
  game.scheme = [size](const AnyGame& /*rules*/) { return rl::entropy_scheme(size); };
  game.mechanisms = {"square-board", "placement", "slide", "roles", "patterns", "scoring"};
  return game;
}

}  // namespace

[[gnu::cold]] void add_entropy(Registry& registry) {
  registry.add_game({.name = "entropy",
                     .summary = "Order builds palindromes from the chips that Chaos places",
                     .rules = std::string(embedded_file("docs/games/entropy.md")),
                     .options = {Option::choice("size", {"5", "7"}, "7",
                                                "cells along a side, and the number of colours")},
                     .load = load_entropy,
                     .trained_weights = embedded_file("weights/entropy.toml"),
                     .trained_networks = shipped_networks("entropy")});
}

}  // namespace ludolab
