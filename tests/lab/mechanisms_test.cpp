#include <set>

#include <gmock/gmock.h>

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
            json({"tab", "entropy", "carcassonne-finale", "high-voltage"}));
  EXPECT_EQ(games_with("--with compulsory-jump"), json({"salta"}));
  EXPECT_EQ(games_with("--with drops"), json({"chelma", "carcassonne-finale"}));
  EXPECT_EQ(games_with("high-voltage high-voltage:secret=false --with secrets"),
            json({"high-voltage"}));
  EXPECT_EQ(games_with("--with own-targets hexagonal-board"), json({"baraonda"}));
  EXPECT_EQ(games_with("--with leap,mixed-pieces"), json({"chelma", "xiangqi"}));
  EXPECT_EQ(games_with("halma halma:jump=free tab:pool=true --with free-jump"),
            json({"halma:jump=free"}));
  EXPECT_EQ(games_with("tab tab:pool=true --with pooled-throws"), json({"tab:pool=true"}));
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
      EXPECT_THAT(
          wanted,
          testing::Not(testing::IsSubsetOf(game["mechanisms"].get<std::vector<std::string>>())));
    }
    const std::string file = composed["file"];
    files.insert(file);
    EXPECT_THAT(wanted, testing::IsSubsetOf(run_json("mechanisms " + file)["games"][0]["mechanisms"]
                                                .get<std::vector<std::string>>()));
    const LoadedGame game = load(file);
    EXPECT_GT(random_states(game, 1, 20).size(), 20) << file;
    EXPECT_GT(ask(game, "auto:nodes=20", Line(*game.rules)).nodes, 0) << file;
  }
  EXPECT_GT(files.size(), 100);
  EXPECT_EQ(files.size(), result["unused"].size());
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
