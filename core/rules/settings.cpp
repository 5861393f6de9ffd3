#include "ludolab/core/rules/settings.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/core/rules/validation.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

Option permission(std::string name, std::string help) {
  return Option::choice(std::move(name), {"allowed", "forbidden"}, "allowed", std::move(help));
}

std::optional<int> number_if_any(const Options& settings, std::string_view name) {
  const auto number = parse_integer(settings.text(name));
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

}  // namespace

Options game_settings() {
  return {
      "[rules]",
      {Option::choice("goal", {kGoalNames.begin(), kGoalNames.end()}, "all",
                      "the winning condition"),
       Option::integer("arrivals", {1, kMaxPieces}, {}, "pieces that must arrive")
           .or_word("all")
           .with_default("all"),
       permission("trapping", "whether a move may leave an enemy piece without a move"),
       permission("blocking", "whether a move may leave the next seat without a move"),
       Option::integer("deadline", {1, kMostMoves}, {}, "the move from which a piece at home loses")
           .or_word("none")
           .with_default("none"),
       Option::integer("limit", {1, kMostMoves}, 400, "moves per seat"),
       Option::choice("at_limit", {"draw", "count"}, "draw", "how a game ends at the limit"),
       Option::integer("handicap", {-1000, 1000}, 0,
                       "moves credited to seat 1, or to seat 0 if negative")}};
}

Options jump_settings() {
  const std::vector<std::string> whose(kOverNames.begin(), kOverNames.end());
  return {"a piece",
          {Option::choice("jump", {kJumpNames.begin(), kJumpNames.end()}, "short",
                          "how far a jump goes"),
           Option::choice("over", whose, "any", "whose pieces can be jumped"),
           Option::choice("long_over", whose, "none", "whose pieces allow a long landing")
               .or_word("none"),
           Option::flag("chains", true, "one move may have several jumps"),
           Option::flag("compulsory", false, "a seat that can make such a jump must make one")}};
}

void apply_settings(const Options& settings, Rules& rules) {
  rules.goal = enum_named<Goal>(kGoalNames, settings.text("goal"));
  rules.arrivals_to_win = number_if_any(settings, "arrivals");
  rules.trapping_allowed = settings.text("trapping") == "allowed";
  rules.blocking_allowed = settings.text("blocking") == "allowed";
  rules.deadline = number_if_any(settings, "deadline");
  rules.limit = static_cast<int>(settings.integer("limit"));
  if (settings.text("at_limit") == "count") {
    rules.handicap = number_if_any(settings, "handicap");
  } else if (settings.integer("handicap") != 0) {
    throw RuleError("handicap", "a handicap needs at_limit = \"count\"");
  }
}

void apply_settings(const Options& settings, Movement& movement) {
  movement.jump = enum_named<Jump>(kJumpNames, settings.text("jump"));
  movement.over = enum_named<Over>(kOverNames, settings.text("over"));
  movement.chains = settings.flag("chains");
  movement.compulsory = settings.flag("compulsory");
  if (const std::string& whose = settings.text("long_over"); whose != "none") {
    if (movement.jump != Jump::kShort || movement.over != Over::kAny) {
      throw RuleError("long_over", R"('long_over' goes only with jump = "short" and over = "any")");
    }
    movement.jump = Jump::kLong;
    movement.over = enum_named<Over>(kOverNames, whose);
  }
}

Options settings_of(const Rules& rules) {
  Options settings = game_settings();
  const auto set_if_any = [&](std::string_view name, std::optional<int> number) {
    if (number) {
      settings.set(name, std::to_string(*number));
    }
  };
  settings.set("goal", kGoalNames[static_cast<int>(rules.goal)]);
  settings.set("trapping", rules.trapping_allowed ? "allowed" : "forbidden");
  settings.set("blocking", rules.blocking_allowed ? "allowed" : "forbidden");
  settings.set("at_limit", rules.handicap ? "count" : "draw");
  set_if_any("arrivals", rules.arrivals_to_win);
  set_if_any("deadline", rules.deadline);
  set_if_any("limit", rules.limit);
  set_if_any("handicap", rules.handicap);
  return settings;
}

Options settings_of(const Movement& movement) {
  Options settings = jump_settings();
  const bool is_long = movement.jump == Jump::kLong;
  settings.set("jump", kJumpNames[is_long ? 0 : static_cast<int>(movement.jump)]);
  settings.set(is_long ? "long_over" : "over", kOverNames[static_cast<int>(movement.over)]);
  settings.set("chains", movement.chains ? "true" : "false");
  settings.set("compulsory", movement.compulsory ? "true" : "false");
  return settings;
}

}  // namespace ludolab::race
