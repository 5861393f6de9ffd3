#include <cmath>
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

TEST_F(Tournament, EloAgreesWithTheScoreWhenShortGamesCoincide) {
  const json result = run_json(
      "tournament halma:size=5,pieces=3 --opening-plies 0 --games 200 --seed 1"
      " --agent mcts:playouts=100,hash=1,rollout=1 alphabeta:depth=1,hash=1");
  EXPECT_LT(result["distinct_games"], 200);
  const double score = result["standings"][0]["score"];
  EXPECT_NEAR(result["standings"][0]["elo"], 400 * std::log10(score / (1 - score)), 1e-6);
}

TEST_F(Tournament, ACellOfTheCrossTableHasTheLosOfItsOwnGames) {
  const json cells =
      run_json("tournament othello --agent random random random random random --games 40 --seed 1")
          ["cross_table"];
  for (const json& cell : cells) {
    const double lead = cell["wins"].get<double>() - cell["losses"].get<double>();
    const double los = cell["los"];
    EXPECT_TRUE(lead == 0 ? std::abs(los - 0.5) < 1e-6 : (los - 0.5) * lead > 0) << cell;
  }
}

TEST_F(Tournament, AnSprtNamesTheAgentUnderTest) {
  const std::string command =
      "tournament othello --agent random:name=weak greedy --sprt 0,50 --seed 1";
  EXPECT_EQ(run_json(command)["sprt"]["agent"], "weak");
  EXPECT_THAT(run(command).out, HasSubstr("SPRT for weak"));
  run_json("report --out r.html");
  EXPECT_THAT(bytes_of("r.html"), HasSubstr("under test is weak"));
}

TEST_F(Tournament, ShowsWhatEachAgentReallyHad) {
  const auto weights = [](const std::string& game, const std::string& agents) {
    return column(run_json(fmt::format("tournament {} --agent {} --games 1 --max-plies 9 --seed 1",
                                       game, agents))["standings"],
                  "weights");
  };
  EXPECT_EQ(weights("tab:columns=11", "greedy greedy:weights=untuned random"),
            json({"shipped:tab", "untuned", nullptr}));
  EXPECT_EQ(weights("halma:size=5,pieces=3", "greedy greedy:weights=shipped:halma"),
            json({"untuned", "shipped:halma"}));
  EXPECT_EQ(weights("halma:size=10,jump=free", "greedy random")[0], "shipped:super-halma");
  EXPECT_EQ(weights("othello", "mcts:playouts=1 random")[0], nullptr);

  const auto presets = HasSubstr(
      "alphabeta:nodes=100000,rivalry=0,restless=0.1,eval_cache=true,weights=shipped:chelma");
  EXPECT_THAT(
      run("tournament chelma --agent alphabeta random --games 1 --max-plies 2 --seed 1").out,
      presets);
  run_json("report --out r.html");
  EXPECT_THAT(bytes_of("r.html"), presets);
}

TEST_F(Tournament, JsonLinesComeBackWithTheSameStandings) {
  for (const char* command :
       {"tournament othello --agent greedy random alphabeta:depth=2 --anchor random=1500",
        "tournament chinese-checkers:players=3,limit=40 --agent greedy random mcts:playouts=5",
        "tournament othello --agent greedy alphabeta:depth=2 --opening-plies 1",
        "selfplay othello --agent random"}) {
    const json played = run_json(std::string(command) + " --games 30 --seed 1");
    write_bytes("games.jsonl", run("export").out);
    run_json(fmt::format("import {} games.jsonl", played["game"].get<std::string>()));
    const json imported = run_json("export --format standings");
    for (const char* key : {"name", "score", "elo", "elo_error", "weights"}) {
      EXPECT_EQ(column(imported["standings"], key), column(played["standings"], key)) << command;
    }
  }
}

TEST_F(Tournament, PgnWithSearchHasACommentAfterEachSearchedMove) {
  run_json("tournament xiangqi --agent alphabeta:depth=2 greedy --games 2 --max-plies 10 --seed 1");
  const std::string pgn = run("export --format pgn --with-search").out;
  EXPECT_EQ(std::ranges::count(pgn, '{'), 2 * (10 - 4));
  write_bytes("games.pgn", pgn);
  EXPECT_EQ(run_json("import xiangqi games.pgn")["games"], 2);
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
