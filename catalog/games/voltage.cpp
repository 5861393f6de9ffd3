#include "ludolab/core/games/voltage/voltage.hpp"

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/games/shipped_networks.hpp"
#include "ludolab/core/word_file.hpp"
#include "ludolab/eval/games/voltage/features.hpp"
#include "ludolab/rl/games/schemes.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {
namespace {

std::string strongest_agent(const Options& options) {
  const auto seats = options.integer("players");
  // Six samples cover all of a view's determinizations. With four seats, they gain nothing.
  const bool averages = options.flag("secret") && seats < 4;
  if (seats == 2) {
    return averages ? "expectimax:prune=star2,width=8,samples=6" : "expectimax:prune=star2,width=8";
  }
  // The next seat minds its own score more than the searching seat's.
  return averages ? "expectimax:model=maxn,width=2,samples=6" : "expectimax:model=maxn,width=5";
}

[[gnu::cold]] LoadedGame load_high_voltage(Options& options) {
  const std::string& value = options.text("tiles");
  const std::string file =
      is_packed(value) ? value : pack_words(value, embedded_file("tiles/high-voltage.txt"));
  LoadedGame game = assemble<voltage::Features>(
      voltage::HighVoltage({.tiles = with_context("tiles " + quote(without_packed_words(file)),
                                                  [&] { return voltage::TileSet::parse(file); }),
                            .seats = static_cast<int>(options.integer("players")),
                            .size = static_cast<int>(options.integer("size")),
                            .segments_for_a_token = static_cast<int>(options.integer("token")),
                            .sides_match = options.flag("match"),
                            .secret = options.flag("secret")}),
      {.strongest = strongest_agent(options),
       .search_defaults = {"expectimax:prune=star2", "mcts:rollout=0,c=0.2,puct=0.05,widen=0.5"}});
  if (game.rules->seats() == 2) {
    game.oracle.final_lead = [](const AnyState& any) {
      constexpr double kPointsInALogOdd = 4;
      const auto& state = any.as<voltage::HighVoltage::State>();
      return (state.total(0) - state.total(1)) / kPointsInALogOdd;
    };
  }
  game.scheme = [](const AnyGame& any) {
    return rl::voltage_scheme(ErasedGame<voltage::HighVoltage, voltage::Features>::of(any));
  };
  game.mechanisms = {"square-board", "placement", "connection", "scoring"};
  return game;
}

}  // namespace

[[gnu::cold]] void add_high_voltage(Registry& registry) {
  registry.add_game(
      {.name = "high-voltage",
       .summary = "a reconstruction: lay tiles to link power stations, for a secret company",
       .rules = std::string(embedded_file("docs/games/high-voltage.md")),
       .options = {Option::integer("players", {2, 4}, 2, "seats"),
                   Option::choice("tiles", {"standard"}, "standard", "the set of tiles").or_file(),
                   Option::integer("size", {5, 8}, 7, "cells along a side of the board"),
                   Option::flag("match", true, "a segment may not meet a bare side"),
                   Option::integer("token", {1, 9}, 2, "segments of a line for each token"),
                   Option::flag("secret", true, "a seat knows only its own company")},
       .load = load_high_voltage,
       .trained_weights = embedded_file("weights/high-voltage.toml"),
       .trained_networks = shipped_networks("high-voltage"),
       .caveat = "a reconstruction"});
}

}  // namespace ludolab
