#include <utility>

#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/games/race.hpp"
#include "ludolab/catalog/games/shipped_networks.hpp"
#include "ludolab/core/games/race/games.hpp"
#include "ludolab/util/text.hpp"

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
                        "whether a move may leave an enemy piece without a move");
}

Option limit_option() {
  return Option::integer("limit", {1, kMostMoves}, 400, "moves per seat before the game is drawn");
}

Option star_goal_option() {
  return Option::choice("goal", {"filled", "all"}, "filled", "the winning condition");
}

int number(const Options& options, std::string_view name) {
  return static_cast<int>(options.integer(name));
}

Jump jump_of(const Options& options) {
  return enum_named<Jump>(race::kJumpNames, options.text("jump"));
}

/// Applies those of the common race options that this game has, and loads the game.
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

// The choices of weights follow the matches in experiments/variant-weights.toml.

/// Halma's tables were learnt with many pieces on a large board, and mislead with few.
std::string best_halma_weights(const Options& options) {
  if (jump_of(options) == Jump::kFree) {
    return "super-halma";
  }
  const int pieces = number(options, "pieces");
  const int size = number(options, "size");
  const bool suits = number(options, "players") == 2
                         ? pieces >= 10 && size >= 9
                         : pieces >= 13 && size >= 10 && jump_of(options) == Jump::kShort;
  return suits ? "halma" : "";
}

std::string best_chinese_checkers_weights(const Options& options) {
  if (jump_of(options) == Jump::kFree) {
    return number(options, "players") > 2 ? "super-halma" : "";
  }
  return jump_of(options) == Jump::kShort ? "chinese-checkers" : "super-chinese-checkers";
}

GameKind halma(std::string name, std::string summary, int size, const std::string& jump,
               const std::string& goal) {
  GameKind kind{
      std::move(name),
      std::move(summary),
      std::string(embedded_file("docs/games/halma.md")),
      {Option::choice("players", {"2", "4"}, "2", "seats"),
       Option::integer("size", {5, 16}, size, "cells along a side"),
       Option::choice("pieces", {"3", "6", "10", "13", "15", "19"}, "19",
                      "pieces per seat; the default with four players is 13"),
       jump_option(jump),
       Option::choice("goal", {"filled", "all", "closest"}, goal, "the winning condition"),
       trapping_option("forbidden"), limit_option()},
      [](Options& options) {
        if (number(options, "players") == 4) {
          options.set_default("pieces", "13");
        }
        const race::HalmaBoard board = {number(options, "players"), number(options, "size"),
                                        number(options, "pieces")};
        return load_with(race::halma_rules(board, jump_of(options)), options);
      }};
  kind.best_weights = best_halma_weights;
  kind.relatives = {"halma", "super-halma"};
  return kind;
}

GameKind on_the_star(std::string name, std::string summary, std::vector<Option> own_options,
                     race::Rules (*rules)(const Options&)) {
  own_options.insert(own_options.end(), {trapping_option("allowed"), limit_option()});
  return {std::move(name), std::move(summary),
          std::string(embedded_file("docs/games/chinese-checkers.md")), std::move(own_options),
          [rules](Options& options) { return load_with(rules(options), options); }};
}

GameKind chinese_checkers(std::string name, std::string summary, const std::string& jump) {
  GameKind kind = on_the_star(
      std::move(name), std::move(summary),
      {Option::integer("players", {2, 6}, 2, "seats"),
       Option::choice("pieces", {"10", "15"}, "10", "pieces per seat; 15 only with two players"),
       jump_option(jump), star_goal_option()},
      [](const Options& options) {
        return race::chinese_checkers_rules(number(options, "players"), number(options, "pieces"),
                                            jump_of(options));
      });
  kind.best_weights = best_chinese_checkers_weights;
  kind.relatives = {"chinese-checkers", "super-chinese-checkers", "super-halma"};
  return kind;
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
  GameKind kind = on_the_star(
      "baraonda", "Chinese checkers for two, with three colours each", {jump_option("short")},
      [](const Options& options) { return race::baraonda_rules(jump_of(options)); });
  kind.best_weights = [](const Options& options) {
    return jump_of(options) == Jump::kFree ? "" : "baraonda";
  };
  return kind;
}

/// With more seats or a small board, the same evaluation can mean another winning probability. Such
/// a variant ships a copy of the weights with its own calibration; five seats use the one for six.
void use_own_calibration(LoadedGame& game, const std::string& weights, const Options& options) {
  const int seats = game.rules->seats();
  const bool is_small = seats == 2 && options.has("size") && number(options, "size") <= 7;
  const std::string variant = is_small ? "small" : std::to_string(seats == 5 ? 6 : seats);
  if (const std::string_view file =
          embedded_file("weights/variants/" + weights + '-' + variant + ".toml");
      !file.empty()) {
    game.shipped_weights[weights] = file;
  }
}

GameKind salta() {
  return {
      "salta",
      "bring fifteen numbered pieces across, each to its own cell",
      std::string(embedded_file("docs/games/salta.md")),
      {Option::integer("handicap", {-1000, 1000}, 0,
                       "moves credited to Red, or to Blue if negative"),
       Option::integer("limit", {1, kMostMoves}, 120, "moves per seat before the count decides")},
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
    kind.trained_networks = shipped_networks(kind.name);
    kind.load = [load = kind.load, best = kind.best_weights, name = kind.name](Options& options) {
      LoadedGame game = load(options);
      use_own_calibration(game, best ? best(options) : name, options);
      return game;
    };
    registry.add_game(std::move(kind));
  }
}

}  // namespace ludolab
