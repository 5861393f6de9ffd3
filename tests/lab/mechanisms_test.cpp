#include "ludolab/lab/mechanisms/mechanisms.hpp"

#include <set>

#include <gmock/gmock.h>

#include "ludolab/util/join.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;

json games_with(const std::string& flags) {
  return column(run_json("mechanisms " + flags, builtin_registry())["games"], "name");
}

TEST(Mechanisms, FollowTheRulesOfEachGame) {
  EXPECT_EQ(games_with("--with chance"),
            json({"tab", "entropy", "carcassonne-finale", "high-voltage", "ur"}));
  EXPECT_EQ(games_with("--with compulsory-jump"), json({"salta", "english-draughts"}));
  EXPECT_EQ(games_with("--with drops"), json({"chelma", "carcassonne-finale", "morris"}));
  EXPECT_EQ(games_with("high-voltage high-voltage:secret=false --with secrets"),
            json({"high-voltage"}));
  EXPECT_EQ(games_with("--with own-targets hexagonal-board"), json({"baraonda"}));
  EXPECT_EQ(games_with("--with leap,mixed-pieces"), json({"chelma", "xiangqi"}));
  EXPECT_EQ(games_with("halma halma:jump=free tab:pool=true --with free-jump"),
            json({"halma:jump=free"}));
  EXPECT_EQ(games_with("tab tab:pool=true --with pooled-throws"), json({"tab:pool=true"}));
}

TEST(Mechanisms, FollowTheRuleLanguage) {
  for (const auto& [game, names] : std::vector<std::pair<std::string, std::string>>{
           {"connect-four", "square-board placement gravity line-goal"},
           {"reversi", "square-board placement flipping scoring"},
           {"hex:swap=true", "hexagonal-board placement swap-rule connection-goal move-limit"},
           {"amazons", "square-board slide neutral-pieces shooting blockade move-limit"},
           {"morris:flying=false",
            "graph-board drops hand step chosen-capture attrition blockade move-limit idle-limit "
            "repetition-rule"},
           {"ur",
            "square-board holes track chance extra-turn hand return-to-hand bearing-off capture "
            "race points score-goal move-limit"}}) {
    EXPECT_EQ(join(lab::mechanisms_of(load(game)), " "), names);
  }
}

TEST(Mechanisms, EachThatAGameHasIsExplained) {
  const json result = run_json("mechanisms");
  const json known = column(result["mechanisms"], "name");
  for (const json& game : result["games"]) {
    EXPECT_THAT(game["mechanisms"].get<std::vector<json>>(),
                testing::IsSubsetOf(known.get<std::vector<json>>()));
  }
}

TEST(Mechanisms, FindTheNearestRelatives) {
  const json relatives = run_json("mechanisms --near super-chinese-checkers")["relatives"];
  EXPECT_EQ(relatives[0]["name"], "chinese-checkers");
  EXPECT_EQ(relatives[0]["adds"], json({"short-jump"}));
  EXPECT_EQ(relatives[0]["lacks"], json({"symmetric-jump"}));
  EXPECT_DOUBLE_EQ(relatives[0]["similarity"], 6.0 / 8);
}

TEST(Mechanisms, EachUnusedCombinationIsAGameThatHasIt) {
  const ScratchFolder folder;
  const json result = run_json("mechanisms --unused --out new");
  std::set<std::string> files;
  for (const json& composed : result["unused"]) {
    const auto wanted = composed["mechanisms"].get<std::vector<std::string>>();
    for (const json& game : result["games"]) {
      EXPECT_FALSE(lab::has_all(game["mechanisms"].get<lab::Mechanisms>(), wanted));
    }
    const std::string file = composed["file"];
    files.insert(file);
    const LoadedGame game = load(file);
    EXPECT_THAT(wanted, testing::IsSubsetOf(lab::mechanisms_of(game)));
    const std::vector<AnyState> states = random_states(game, 1, 2000);
    EXPECT_GT(states.size(), game.race_rules ? 20 : 2) << file;
    EXPECT_EQ(game.rules->to_move(states.back()), kNobody) << file;
    if (game.race_rules) {
      EXPECT_GT(ask(game, "auto:nodes=20", Line(*game.rules)).nodes, 0) << file;
    }
  }
  EXPECT_GT(files.size(), 1500);
  EXPECT_EQ(files.size(), result["unused"].size());
}

TEST(Mechanisms, InventARaceWhereARaceWillDo) {
  const ScratchFolder folder;
  run_json("mechanisms --unused --with holes drops --out .");
  run_json("mechanisms --unused --with gravity flipping chance --out .");
  EXPECT_TRUE(load("holes_drops.toml").race_rules);
  EXPECT_TRUE(load("gravity_flipping_chance.toml").composed_rules);
}

TEST(Mechanisms, InventNoGameInWhichOneIsIdle) {
  // Whatever could be flipped has already been captured.
  EXPECT_THAT(column(run_json("mechanisms --unused --with custodial-capture")["unused"], "name"),
              testing::AllOf(testing::Contains("custodial-capture_gravity"),
                             testing::Not(testing::Contains("custodial-capture_flipping"))));
}

TEST(Mechanisms, NeverOverwriteAFile) {
  const ScratchFolder folder;
  write_bytes("holes_drops.toml", "mine");
  EXPECT_THAT(run("mechanisms --unused --with holes drops --out .").err,
              testing::HasSubstr("left as it was"));
  EXPECT_EQ(bytes_of("holes_drops.toml"), "mine");
}

}  // namespace
}  // namespace ludolab::test
