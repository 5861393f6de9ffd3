#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class RatingLists : public testing::Test {
 protected:
  static json play(const std::string& agents, int seed, const std::string& game = "tab") {
    return run_json(fmt::format("tournament {} --games 20 --threads 1 --seed {} --agent {}", game,
                                seed, agents));
  }

  static void write_table(const std::string& rows) {
    write_bytes("table", "a;b;a_wins;draws;b_wins\n" + rows);
  }

  /// The ratings, by name.
  static json rated(const std::string& words) {
    const json result = run_json("stats ratings " + words);
    json by_name;
    for (const json& rating : result["ratings"]) {
      by_name[rating["name"].get<std::string>()] = rating;
    }
    return by_name;
  }

  static std::string refusal(const std::string& words) {
    const Reply reply = run("stats ratings " + words);
    EXPECT_EQ(reply.status, 2) << words;
    return reply.err;
  }

  ScratchFolder folder_;
};

TEST_F(RatingLists, AnAnchorHasItsNameFromAfterTheAliases) {
  write_table("old;new;3;1;5\n");
  EXPECT_THAT(refusal("table --alias old=v1 --anchor old=1500"), HasSubstr("use the new name"));
  EXPECT_EQ(rated("table --alias old=v1 --anchor v1=1500")["v1"]["elo"], 1500);
}

TEST_F(RatingLists, RangesTakeEachTournamentOnce) {
  const json first = play("greedy random", 1)["standings"][0];
  run_json("selfplay tab --agent random --games 2 --seed 1");
  const json third = play("greedy random", 2)["standings"][0];
  for (const char* runs : {"all", "1-3", "1-", "1,3", "1 3", "1-2 3 1", "1 --run 2-3"}) {
    const json greedy = rated(fmt::format("--run {}", runs))["greedy"];
    EXPECT_EQ(greedy["games"], 40) << runs;
    EXPECT_NEAR(greedy["score"], (first["score"].get<double>() + third["score"].get<double>()) / 2,
                1e-9);
  }
  const Reply reply = run("stats ratings --run all");
  EXPECT_THAT(reply.out, testing::ContainsRegex("runs 1, 3\n\n# +name +Elo +95% +games +score\n"));
  EXPECT_THAT(reply.err, HasSubstr("run 2"));
  EXPECT_THAT(refusal("--run all 2"), HasSubstr("run 2 is self-play"));
  EXPECT_THAT(refusal("--run 2-2"), HasSubstr("no tournament or import"));
  EXPECT_THAT(refusal("--run 1-999999999999"), HasSubstr("no run 999999999999"));
  for (const char* runs : {"3-1", "1-2-3", "1,,3", "first"}) {
    EXPECT_THAT(refusal(fmt::format("--run {}", runs)), HasSubstr("is not a run's number"));
  }
}

TEST_F(RatingLists, AreOfOneGame) {
  play("greedy random", 1);
  play("greedy random", 1, "tab:columns=7");
  EXPECT_THAT(refusal("--run all"), HasSubstr("'tab' and 'tab:columns=7'; choose one with --game"));
  EXPECT_EQ(run_json("stats ratings --game tab")["runs"], json({1}));
  EXPECT_EQ(run_json("stats ratings --run all --game TAB:columns=7")["runs"], json({2}));
  EXPECT_THAT(refusal("--game othello"), HasSubstr("no tournament or import of 'othello'"));
}

TEST_F(RatingLists, AnImportedNameIsTheAgentOfThatName) {
  write_bytes("games.pgn",
              "[White \"Fox\"]\n[Black \"Owl\"]\n[Result \"1-0\"]\n\n1-0\n\n"
              "[White \"Fox\"]\n[Black \"Elk\"]\n[Result \"*\"]\n\n1. H2-E2 *\n");
  run_json("import xiangqi games.pgn");
  play("random:name=Owl random --max-plies 10", 1, "xiangqi");
  const json list = rated("--run all");
  EXPECT_EQ(list.size(), 3);
  EXPECT_EQ(list["Owl"]["games"], 21);
  EXPECT_EQ(list["Fox"]["games"], 1);
  EXPECT_THAT(refusal("--run all --anchor Elk"), HasSubstr("'Elk' has no finished game"));
}

TEST_F(RatingLists, OneNameWithTwoSpecsIsTwoPlayersUntilAnAliasJoinsThem) {
  play("greedy:name=dev random", 1);
  play("random:name=dev random", 2);
  EXPECT_EQ(rated("--run all")["dev (run 2)"]["games"], 20);
  EXPECT_THAT(run("stats ratings --run all").err, HasSubstr("'dev (run 2)' differs from 'dev'"));
  const std::string joined = "--run all --alias \"dev (run 2)=dev\"";
  EXPECT_EQ(rated(joined)["dev"]["games"], 40);
  EXPECT_EQ(run("stats ratings " + joined).err, "");
}

TEST_F(RatingLists, ARepeatUnderAnAliasIsNoNewEvidence) {
  play("greedy:name=old random", 1);
  play("greedy:name=new random", 1);
  EXPECT_NEAR(rated("--run all --alias old=new")["new"]["elo_error"],
              rated("--run 2")["new"]["elo_error"], 1e-6);
}

TEST_F(RatingLists, AliasesGiveTheListOfATableWithOneName) {
  write_table("m:a=1,b=2;z;5;1;4\n");
  const json expected = rated("table");
  write_table("m:a=1;z;3;1;1\nm:a=1,b=2;z;1;0;3\nm:a;z;1;0;0\nm:a=1;m:a=1,b=2;7;0;1\n");
  for (const char* aliases :
       {"--alias m:a=1=m:a=1,b=2 --alias m:a=m:a=1", "--alias m:a=m:a=1 --alias m:a=1=m:a=1,b=2"}) {
    const json list = rated(fmt::format("{} table", aliases));
    EXPECT_EQ(list.size(), 2);
    EXPECT_EQ(list["m:a=1,b=2"]["games"], 10);
    EXPECT_EQ(list["m:a=1,b=2"]["score"], 0.55);
    EXPECT_NEAR(list["z"]["elo"], expected["z"]["elo"], 1e-6);
  }
  EXPECT_TRUE(rated("table --alias m:a=1=short").contains("short"));
  EXPECT_THAT(refusal("table --alias y=z"), HasSubstr("not OLD=NEW with a player"));
  EXPECT_THAT(refusal("table --alias z=z"), HasSubstr("needs another"));
}

TEST_F(RatingLists, AnchorsPutGroupsOnOneScale) {
  write_table("p;q;3;0;1\nr;s;1;0;3\nt;u;3;0;1\nu;v;1;0;1\n");
  const double lead = 400 * std::log10(3.0);
  EXPECT_THAT(refusal("--anchor q=1000 --anchor s=2000 table"), HasSubstr("2 disconnected groups"));
  const json list = rated("--anchor q=1000 --anchor s=2000 table --groups");
  EXPECT_NEAR(list["p"]["elo"], 1000 + lead, 1e-6);
  EXPECT_NEAR(list["r"]["elo"], 2000 - lead, 1e-6);
  EXPECT_EQ(list["s"]["elo"], 2000);
  EXPECT_EQ(list["r"]["group"], 1);
  EXPECT_EQ(list["t"]["group"], 2);
  EXPECT_NEAR(list["t"]["elo"], lead * 2 / 3, 1e-6);
  EXPECT_THAT(refusal("table --anchor q=1 --anchor q=2"), HasSubstr("names 'q' twice"));
  EXPECT_THAT(refusal("table --anchor q --anchor p=20000"), HasSubstr("more than 10000 Elo"));
}

TEST_F(RatingLists, ARangeRatesGroupsThatNeverMetApart) {
  play("greedy random", 1);
  play("random:name=a random:name=b random:name=c", 1);
  EXPECT_THAT(refusal("--run 1 2"), HasSubstr("--groups"));
  EXPECT_EQ(column(run_json("stats ratings --run all")["ratings"], "group"), json({1, 1, 1, 2, 2}));
  EXPECT_NEAR(rated("--run all")["greedy"]["elo"], rated("--run 1")["greedy"]["elo"], 1e-6);
}

}  // namespace
}  // namespace ludolab::test
