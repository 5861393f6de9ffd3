#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json played(const std::string& flags, const std::string& typed) {
  const Reply reply = run("play " + flags + " --json", registry(), typed);
  EXPECT_EQ(reply.status, 0) << reply.err;
  return json::parse(reply.out);
}

TEST(Play, ATypoGetsASuggestionAndCostsNoTurn) {
  const std::string typed = "f55\nundoo\n\nmoves\nhint\nF5\n";
  const std::string out =
      run("play othello --agent human human --hint greedy --seed 1", registry(), typed).out;
  for (const char* words : {"did you mean 'f5'?", "did you mean 'undo'?",
                            "4 legal moves: c4 d3 e6 f5", "Hint: ", "Last move: f5, by seat 0"}) {
    EXPECT_THAT(out, HasSubstr(words));
  }
  EXPECT_EQ(played("othello --agent human human --seed 1", typed)["moves"], json({"f5"}));
}

TEST(Play, AsksWhichOfTwoMovesIsMeant) {
  EXPECT_THAT(run("play xiangqi --agent human human --seed 1", registry(), "Ce2\n").out,
              HasSubstr("'Ce2' is ambiguous: it could be b2e2 or h2e2"));
}

TEST(Play, EndsWithTheResult) {
  const std::string typed = "e6\nf4\ne3\nf6\ng5\nd6\ne7\nf5\nc5\n";
  EXPECT_THAT(run("play othello --agent human human --seed 1", registry(), typed).out,
              testing::EndsWith("Game over: seat 0 wins (more discs)\n"));
}

TEST(Play, PeopleTakeAnySeats) {
  EXPECT_EQ(played("chinese-checkers:players=4 --agent greedy random human greedy --seed 1",
                   "")["to_move"],
            2);
  EXPECT_EQ(played("othello --agent greedy --seed 1", "")["moves"].size(), 0);
  for (const GameKind& kind : registry().games()) {
    const json start = played(kind.name + " --agent human random --hint random --seed 1", "");
    const json next = played(kind.name + " --agent human random --hint random --seed 1",
                             start["legal"][0].get<std::string>() + '\n');
    EXPECT_EQ(next["moves"][start["moves"].size()], start["legal"][0]) << kind.name;
  }
}

TEST(Play, UndoTakesBackTheReplyAndKeepsTheLuck) {
  EXPECT_EQ(played("othello --agent human greedy --seed 1", "undo\nf5\nundo\n")["moves"].size(), 0);
  const std::string game = "tab --agent human greedy --seed 3";
  const std::string move = played(game, "")["legal"][0].get<std::string>() + '\n';
  EXPECT_EQ(played(game, move + "undo\n" + move), played(game, move));
  EXPECT_THAT(run("play " + game, registry(), move).out, HasSubstr("Chance gave: "));
}

TEST(Play, ASavedGameGoesOnWithoutItsRuleFile) {
  const ScratchFolder folder;
  std::filesystem::copy(source_path("experiments/rules/lakes.toml"), "pond.toml");
  const std::string game = "pond.toml --agent human:name=\\Ada random --seed 1";
  const json unbroken = played(game, "a3-a4\nb2-b3\n");
  played(game, "a3-a4\nsave pond.toml\nsave my game.toml\nquit\n");
  EXPECT_EQ(load("pond.toml").spec, "pond");
  std::filesystem::remove("pond.toml");
  EXPECT_EQ(played("--continue \"my game.toml\"", "b2-b3\n"), unbroken);
  played("tab --seed 1", "save \"my game.toml\"\n");
  EXPECT_EQ(played("--continue \"my game.toml\"", ""), unbroken);
  EXPECT_EQ(run("play othello --save \"my game.toml\"").status, 2);
}

TEST(Play, VersionOneStillOpensButStartsNoProgram) {
  const ScratchFolder folder;
  std::string text = bytes_of(source_path("tests/data/game-v1.toml"));
  write_bytes("old.toml", text);
  EXPECT_EQ(played("--continue old.toml", "")["position"],
            run_json("show othello --moves \"f5 d6 c3 d3\"")["position"]);
  write_bytes("old.toml", text.replace(text.find("greedy"), 6, "ugi:cmd=touch started"));
  EXPECT_THAT(run("play --continue old.toml").err, HasSubstr("starts no program"));
  EXPECT_FALSE(std::filesystem::exists("started"));
}

}  // namespace
}  // namespace ludolab::test
