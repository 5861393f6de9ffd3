#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/sqlite.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Stats : public testing::Test {
 protected:
  static Reply rate(const std::string& rows, const std::string& flags = "") {
    write_bytes("table.csv", "a,b,a_wins,draws,b_wins\n" + rows);
    return run("stats ratings table.csv " + flags);
  }

  ScratchFolder folder_;
};

TEST_F(Stats, SprtAgreesWithFishtest) {
  for (const auto& row : data_rows("sprt.tsv")) {
    const json result = run_json(fmt::format("stats sprt --model {} --counts {} --bounds {},{}",
                                             row[0], row[1], row[2], row[3]));
    const double expected = std::stod(row[4]);
    EXPECT_NEAR(result["llr"], expected, std::max(0.01, 0.005 * std::abs(expected))) << row[1];
  }
}

TEST_F(Stats, RatingsReadTablesAsSpreadsheetsWriteThem) {
  for (const char* table :
       {"a\tb\ta_wins\tdraws\tb_wins\nx, y\tz\t5\t2\t1\n",
        "\xef\xbb\xbf"
        "A,B,A_wins,Draws,B_wins\r\n\"x, y\",z,5,2,1\r\n,,,,\r\n",
        "Results\n\nnote;b;a;b_wins;draws;a_wins\n;z;x, y;1;0;2\nagain;z;x, y;0;2;3"}) {
    write_bytes("table", table);
    const json best = run_json("stats ratings table --anchor z=1000")["ratings"][0];
    EXPECT_EQ(best["name"], "x, y");
    EXPECT_NEAR(best["elo"], 1000 + 400 * std::log10(3.0), 1e-6);
  }
}

TEST_F(Stats, OddPoolsGetAFiniteFigureOrAPlainMessage) {
  EXPECT_THAT(rate("p,q,1,0,1\nr,s,1,0,1").err, HasSubstr("2 disconnected groups"));
  EXPECT_THAT(rate("p,q,9,0,0", "--prior 0").err, HasSubstr("'p' lost no points"));
  EXPECT_THAT(rate("p,q,1,0,1\nP,q,1,0,1").err, HasSubstr("'p' and 'P' count as two"));
  EXPECT_THAT(rate("").err, HasSubstr("'table.csv': it has no games below its header"));
  EXPECT_THAT(rate("p,q,0,0,0").err, HasSubstr("no games"));
  EXPECT_THAT(rate("p,q,1,0,1\np,r,x,0,1").err, HasSubstr("line 3"));
  for (const char* rows : {"p,q,9,0,0", "p,q,0,9,0", "p,q,1000000000,0,1\nq,r,1,0,0"}) {
    const json best = json::parse(rate(rows, "--json").out)["ratings"][0];
    EXPECT_TRUE(best["elo"].is_number() && best["elo_error"] > 0) << best;
  }
}

TEST_F(Stats, ANameIsOnePlayerHoweverItsAccentsAreEncoded) {
  EXPECT_EQ(json::parse(rate("Ren\u00e9,Owl,10,0,5\nRene\u0301,Owl,3,0,9", "--json").out)["ratings"]
                .size(),
            2);
}

TEST_F(Stats, ImportedResultsWithoutMovesAllCount) {
  std::string games;
  for (int game = 0; game < 20; ++game) {
    games += fmt::format("[White \"Fox\"]\n[Black \"Owl\"]\n[Result \"{0}\"]\n\n{0}\n\n",
                         game < 16 ? "1-0" : "0-1");
  }
  write_bytes("games.pgn", games);
  run_json("import xiangqi games.pgn");
  EXPECT_NEAR(run_json("stats ratings --anchor Owl")["ratings"][0]["elo"], 400 * std::log10(4.0),
              1e-6);
}

TEST_F(Stats, ARunRepeatedWithItsSeedIsNoNewEvidence) {
  for (int time = 0; time < 2; ++time) {
    run_json("tournament tab:columns=7 --agent random random --games 40 --seed 1");
  }
  EXPECT_NEAR(run_json("stats ratings --run 1 2")["ratings"][0]["elo_error"],
              run_json("stats ratings --run 1")["ratings"][0]["elo_error"], 1e-6);
}

TEST_F(Stats, AnAgentOfAnEarlierReleaseIsTheSamePlayer) {
  const std::string match =
      "tournament othello --agent greedy:weights=shipped:othello,name=greedy random --games 2";
  run_json(match + " --seed 1");
  sqlite::Database("ludolab.db", sqlite::Database::Access::kExisting)
      .execute(
          "UPDATE weights SET hash = 'old'; UPDATE agents SET weights_hash = 'old',"
          " spec = 'greedy:weights=default,name=greedy' WHERE name = 'greedy'");
  run_json(match + " --seed 2");
  EXPECT_EQ(run_json("stats ratings --run 1 2")["ratings"].size(), 2);
}

TEST_F(Stats, RatingsPoolLoggedRuns) {
  const auto lead = [](const std::string& agents) {
    return run_json("tournament othello --games 40 --seed 1 --agent " + agents)["standings"][0];
  };
  const json first = lead("greedy:weights=untuned random");
  const json second = lead("alphabeta:depth=2,weights=untuned greedy:weights=untuned");
  const json one = run_json("stats ratings --run 1 --anchor random")["ratings"][0];
  EXPECT_NEAR(one["elo_error"], first["elo_error"], 1e-6);
  const json both = run_json("stats ratings --run 1 2 --anchor random")["ratings"][0];
  EXPECT_NEAR(both["elo"], first["elo"].get<double>() + second["elo"].get<double>(), 1e-6);
}

}  // namespace
}  // namespace ludolab::test
