#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Tournament : public testing::Test {
  ScratchFolder folder_;
};

TEST_F(Tournament, AGauntletPairsOnlyTheFirstAgent) {
  const json result =
      run_json("tournament othello --agent greedy random random --gauntlet --games 7 --seed 1");
  EXPECT_EQ(column(result["standings"], "games"), json({8, 4, 4}));
  EXPECT_EQ(column(result["cross_table"], "opponent"),
            json({"random#1", "random#2", "greedy", "greedy"}));
}

TEST_F(Tournament, ASweepExportsReadyToPlot) {
  const json result = run_json(
      "tournament othello --agent alphabeta random:name==1+1 --sweep nodes=10,1000 --games 6 "
      "--seed 1");
  const json nodes = column(result["standings"], "nodes_per_move");
  EXPECT_TRUE(nodes[0] <= 10 && nodes[1] > 100) << nodes;
  EXPECT_THAT(run("export --format standings").out,
              testing::MatchesRegex("name,games,wins,draws,losses,score,elo,elo_error,.*,nodes\n"
                                    "alphabeta:nodes=10,4,.*,10\n"
                                    "alphabeta:nodes=1000,4,.*,1000\n"
                                    "'=1\\+1,4,.*,\n"));
}

TEST_F(Tournament, TheAnchorShiftsEveryRating) {
  const std::string command = "tournament othello --agent greedy random --games 40 --seed 1";
  const json usual = run_json(command)["standings"];
  const json anchored = run_json(command + " --anchor greedy=1500")["standings"];
  EXPECT_EQ(anchored[0]["elo"], 1500);
  EXPECT_NEAR(anchored[1]["elo"], 1500 - usual[0]["elo"].get<double>(), 1e-6);
  EXPECT_NEAR(anchored[1]["elo_error"], usual[0]["elo_error"], 1e-6);
}

TEST_F(Tournament, AnSprtsVerdictIsTheSameOnAnyNumberOfThreads) {
  const std::string command = "tournament othello --sprt 0,30 --seed 1 --agent ";
  const json one = run_json(command + "alphabeta:depth=2 greedy --threads 1");
  const json many = run_json(command + "alphabeta:depth=2 greedy --threads 7");
  EXPECT_EQ(one["sprt"]["verdict"], "H1");
  EXPECT_EQ(many["sprt"], one["sprt"]);
  EXPECT_EQ(exported().size(), one["games"]);
  EXPECT_EQ(run_json(command + "random greedy")["sprt"]["verdict"], "H0");
}

TEST_F(Tournament, AnSprtWhoseGamesRepeatEndsUndecided) {
  const json result =
      run_json("tournament othello --agent greedy greedy --sprt 0,5 --opening-plies 0 --seed 1");
  EXPECT_EQ(result["sprt"]["counts"], json({0, 0, 1, 0, 0}));
  EXPECT_EQ(result["sprt"]["verdict"], "undecided");
}

TEST_F(Tournament, AnAgentsOwnClockGivesOdds) {
  const json result = run_json(
      "tournament xiangqi --agent greedy:tc=inf alphabeta --tc 1us --margin 0 --games 2 --seed 1");
  EXPECT_EQ(column(result["standings"], "forfeits"), json({0, 2}));
  EXPECT_EQ(result["endings"]["out of time"], 2);
}

TEST_F(Tournament, WarnsOfMoreThreadsThanCores) {
  const std::string command =
      "tournament othello --agent random random --games 600 --seed 1 --threads ";
  EXPECT_THAT(run(command + "600").err, HasSubstr("600 threads exceed"));
  EXPECT_THAT(run(command + "1").err, testing::Not(HasSubstr("exceed")));
}

TEST_F(Tournament, EveryPairingPlaysABalancedBooksOpenings) {
  run_json(
      "book othello --out book.txt --openings 5 --agent alphabeta:depth=3 --tolerance 0.01 --seed "
      "1");
  run_json("tournament othello --agent random random random --games 30 --book book.txt --seed 1");
  std::map<std::string, std::set<json>> tables;
  for (const json& game : exported()) {
    const std::vector<std::string> moves = game["moves"];
    tables[fmt::to_string(fmt::join(moves.begin(), moves.begin() + 8, " "))].insert(game["agents"]);
  }
  EXPECT_EQ(tables.size(), 5);
  for (const auto& [opening, seatings] : tables) {
    EXPECT_EQ(seatings.size(), 6);
    const json verdict = run_json(
        fmt::format("analyse othello --seed 1 --agent alphabeta:depth=3 --moves \"{}\"", opening));
    EXPECT_NEAR(verdict["score"], 0.5, 0.01);
  }
}

}  // namespace
}  // namespace ludolab::test
