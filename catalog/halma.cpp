#include "ludolab/core/race/halma.hpp"

#include <map>

#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/families.hpp"
#include "ludolab/catalog/race.hpp"

namespace ludolab {
namespace {

using race::Goal;
using race::Jump;

std::vector<Option> halma_options(int size, const std::string& jump, const std::string& goal) {
  return {Option::choice("players", {"2", "4"}, "2", "seats"),
          Option::integer("size", {5, 16}, size, "cells along a side"),
          Option::choice("pieces", {"3", "6", "10", "13", "15", "19"}, "19",
                         "pieces a seat; the default with four players is 13"),
          Option::choice("jump", {"short", "symmetric", "free"}, jump, "how far a jump goes"),
          Option::choice("goal", {"filled", "all", "closest"}, goal, "what wins"),
          Option::choice("trapping", {"forbidden", "allowed"}, "forbidden",
                         "leaving an enemy piece without a move"),
          Option::integer("limit", {1, 1'000'000}, 400, "moves a seat before the game is drawn")};
}

LoadedGame load_halma(Options& options) {
  const std::map<std::string, Jump> jumps = {
      {"short", Jump::kShort}, {"symmetric", Jump::kSymmetric}, {"free", Jump::kFree}};
  const std::map<std::string, Goal> goals = {
      {"filled", Goal::kFilled}, {"all", Goal::kAll}, {"closest", Goal::kClosest}};
  const auto number = [&](std::string_view name) {
    return static_cast<int>(options.integer(name));
  };
  if (number("players") == 4) {
    options.set_default("pieces", "13");
  }
  race::Rules rules = race::halma_rules({number("players"), number("size"), number("pieces")},
                                        jumps.at(options.text("jump")));
  rules.goal = goals.at(options.text("goal"));
  rules.trapping_allowed = options.text("trapping") == "allowed";
  rules.limit = number("limit");
  return load_race(rules, race_presets(rules));
}

}  // namespace

void add_halma(Registry& registry) {
  const std::string rules(embedded_file("docs/games/halma.md"));
  registry.add_game({"halma", "race to the opposite corner by steps and chains of jumps", rules,
                     halma_options(16, "short", "filled"), load_halma});
  registry.add_game({"super-halma", "Halma on 10x10 cells with long jumps", rules,
                     halma_options(10, "free", "closest"), load_halma});
}

}  // namespace ludolab
