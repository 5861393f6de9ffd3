#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/games/shipped_networks.hpp"
#include "ludolab/core/games/carcassonne/finale.hpp"
#include "ludolab/core/word_file.hpp"
#include "ludolab/eval/games/carcassonne/features.hpp"
#include "ludolab/rl/games/schemes.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {
namespace {

using carcassonne::Finale;

[[gnu::cold]] carcassonne::Map map_from(const Options& options) {
  using carcassonne::Layout;
  const std::string& value = options.text("map");
  return with_context("map " + quote(without_packed_words(value)), [&] {
    return carcassonne::Map(
        is_packed(value) ? Layout::parse(value) : Layout::generate(options.integer("map")),
        options.text("roads") == "ends");
  });
}

[[gnu::cold]] LoadedGame load_carcassonne_finale(Options& options) {
  const carcassonne::Rules rules{.meeples = static_cast<int>(options.integer("meeples")),
                                 .limit = static_cast<int>(options.integer("limit")),
                                 .first_to_step = static_cast<Seat>(options.integer("first")),
                                 .chance_scatters = options.text("plebs") == "chance",
                                 .starts_anywhere = options.text("start") == "any",
                                 .safe_alone = options.flag("alone"),
                                 .attacker_wins_ties = options.text("tie") == "attacker"};
  LoadedGame game = assemble<carcassonne::Features>(
      Finale(map_from(options), rules),
      {.strongest = "expectimax",
       .search_defaults = {"alphabeta:restless=0.1,eval_cache=true", "mcts:rollout=0,c=0.2"},
       .opening_plies = rules.chance_scatters ? 0 : 2 * rules.meeples});
  game.oracle.final_lead = [](const AnyState& any) {
    constexpr double kPointsInALogOdd = 4;
    const auto& state = any.as<Finale::State>();
    return (state.saved(0).score() - state.saved(1).score()) / kPointsInALogOdd;
  };
  game.scheme = [](const AnyGame& any) {
    return rl::carcassonne_scheme(ErasedGame<Finale, carcassonne::Features>::of(any));
  };
  game.mechanisms = {"tile-map", "drops", "step", "capture", "escort", "scoring", "move-limit"};
  return game;
}

}  // namespace

[[gnu::cold]] void add_carcassonne_finale(Registry& registry) {
  registry.add_game(
      {.name = "carcassonne-finale",
       .summary = "lead the plebs into the cities of a finished Carcassonne map",
       .rules = std::string(embedded_file("docs/games/carcassonne-finale.md")),
       .options =
           {Option::integer("map", {0, 999'999'999}, 1, "the seed of a map, or its file").or_file(),
            Option::integer("meeples", {1, carcassonne::kMostMeeples}, carcassonne::kMostMeeples,
                            "meeples per seat"),
            Option::choice("start", {"emptiest", "any"}, "emptiest",
                           "the cities in which a meeple may start"),
            Option::choice("plebs", {"chance", "players"}, "chance", "who places the plebs"),
            Option::integer("first", {0, 1}, 0, "the seat that takes the first step"),
            Option::choice("roads", {"along", "ends"}, "along",
                           "where a road can be entered and left"),
            Option::choice("tie", {"attacker", "defender"}, "attacker",
                           "who wins between equal trains"),
            Option::flag("alone", false, "a meeple without a train may enter a city"),
            Option::integer("limit", {1, 4000}, 100,
                            "moves of each seat, after which the score decides")},
       .load = load_carcassonne_finale,
       .trained_weights = embedded_file("weights/carcassonne-finale.toml"),
       .trained_networks = shipped_networks("carcassonne-finale")});
}

}  // namespace ludolab
