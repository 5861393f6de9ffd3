#include <utility>

#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/families.hpp"
#include "ludolab/catalog/race.hpp"
#include "ludolab/core/race/games.hpp"
#include "ludolab/core/text.hpp"

namespace ludolab {
namespace {

using race::Goal;
using race::Jump;
using race::kMostMoves;

Option jump_option(const std::string& fallback) {
  return Option::choice("jump", {race::kJumpNames.begin(), race::kJumpNames.end()}, fallback,
                        "how far a jump goes");
}

Option trapping_option(const std::string& fallback) {
  return Option::choice("trapping", {"forbidden", "allowed"}, fallback,
                        "leaving an enemy piece without a move");
}

Option limit_option() {
  return Option::integer("limit", {1, kMostMoves}, 400, "moves a seat before the game is drawn");
}

Option star_goal_option() {
  return Option::choice("goal", {"filled", "all"}, "filled", "what wins");
}

int number(const Options& options, std::string_view name) {
  return static_cast<int>(options.integer(name));
}

Jump jump_of(const Options& options) {
  return enum_named<Jump>(race::kJumpNames, options.text("jump"));
}

/// Applies the options that the races share, as far as this one has them.
LoadedGame load_with(race::Rules rules, const Options& options) {
  if (options.has("goal")) {
    rules.goal = enum_named<Goal>(race::kGoalNames, options.text("goal"));
  }
  if (options.has("trapping")) {
    rules.trapping_allowed = options.text("trapping") == "allowed";
  }
  rules.limit = number(options, "limit");
  return load_race(rules, race_presets(rules));
}

GameKind halma(std::string name, std::string summary, int size, const std::string& jump,
               const std::string& goal) {
  return {
      std::move(name),
      std::move(summary),
      std::string(embedded_file("docs/games/halma.md")),
      {Option::choice("players", {"2", "4"}, "2", "seats"),
       Option::integer("size", {5, 16}, size, "cells along a side"),
       Option::choice("pieces", {"3", "6", "10", "13", "15", "19"}, "19",
                      "pieces a seat; the default with four players is 13"),
       jump_option(jump), Option::choice("goal", {"filled", "all", "closest"}, goal, "what wins"),
       trapping_option("forbidden"), limit_option()},
      [](Options& options) {
        if (number(options, "players") == 4) {
          options.set_default("pieces", "13");
        }
        const race::HalmaBoard board = {number(options, "players"), number(options, "size"),
                                        number(options, "pieces")};
        return load_with(race::halma_rules(board, jump_of(options)), options);
      }};
}

GameKind on_the_star(std::string name, std::string summary, std::vector<Option> own_options,
                     race::Rules (*rules)(const Options&)) {
  own_options.insert(own_options.end(), {trapping_option("allowed"), limit_option()});
  return {std::move(name), std::move(summary),
          std::string(embedded_file("docs/games/chinese-checkers.md")), std::move(own_options),
          [rules](Options& options) { return load_with(rules(options), options); }};
}

GameKind chinese_checkers(std::string name, std::string summary, const std::string& jump) {
  return on_the_star(
      std::move(name), std::move(summary),
      {Option::integer("players", {2, 6}, 2, "seats"),
       Option::choice("pieces", {"10", "15"}, "10", "pieces a seat; 15 only with two players"),
       jump_option(jump), star_goal_option()},
      [](const Options& options) {
        return race::chinese_checkers_rules(number(options, "players"), number(options, "pieces"),
                                            jump_of(options));
      });
}

GameKind salto_lungo() {
  return on_the_star("salto-lungo", "Chinese checkers with long jumps over the opposite colour",
                     {Option::choice("players", {"4", "6"}, "4", "seats"), star_goal_option()},
                     [](const Options& options) {
                       return race::chinese_checkers_rules(number(options, "players"), 10,
                                                           Jump::kLong);
                     });
}

GameKind baraonda() {
  return on_the_star("baraonda", "Chinese checkers for two, with three colours each",
                     {jump_option("short")},
                     [](const Options& options) { return race::baraonda_rules(jump_of(options)); });
}

GameKind salta() {
  return {"salta",
          "bring fifteen numbered pieces across, each to its own cell",
          std::string(embedded_file("docs/games/salta.md")),
          {Option::integer("handicap", {-1000, 1000}, 0,
                           "moves credited to Red, or to Blue if negative"),
           Option::integer("limit", {1, kMostMoves}, 120, "moves a seat before the count decides")},
          [](Options& options) {
            return load_with(race::salta_rules(number(options, "handicap")), options);
          }};
}

GameKind chelma() {
  return {"chelma",
          "Halma with chess pieces",
          std::string(embedded_file("docs/games/chelma.md")),
          {Option::integer("deadline", {1, kMostMoves}, 30,
                           "the move from which a piece at home loses"),
           limit_option()},
          [](Options& options) {
            return load_with(race::chelma_rules(number(options, "deadline")), options);
          }};
}

}  // namespace

void add_races(Registry& registry) {
  for (GameKind kind :
       {halma("halma", "race to the opposite corner by steps and chains of jumps", 16, "short",
              "filled"),
        halma("super-halma", "Halma on 10x10 cells with long jumps", 10, "free", "closest"),
        chinese_checkers("chinese-checkers", "Halma on a six-pointed star", "short"),
        chinese_checkers("super-chinese-checkers", "Chinese checkers with symmetric long jumps",
                         "symmetric"),
        salto_lungo(), baraonda(), salta(), chelma()}) {
    kind.trained_weights = embedded_file("weights/" + kind.name + ".toml");
    kind.neutral_options = {"limit", "deadline", "handicap"};
    registry.add_game(std::move(kind));
  }
}

}  // namespace ludolab
