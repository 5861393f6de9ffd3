#include <cmath>
#include <sstream>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// The commands that the overview lists, in its order.
std::vector<std::string> command_names() {
  const std::string help = run("--help").out;
  std::istringstream lines(help.substr(help.find("Commands:\n") + 10));
  std::vector<std::string> names;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    names.emplace_back(trim(line.substr(0, line.find("  ", 2))));
  }
  return names;
}

TEST(Commands, EachHasHelpWithAnExampleThatRuns) {
  const ScratchFolder folder;
  std::filesystem::create_directory_symlink(source_path("experiments"), "experiments");
  ASSERT_GE(command_names().size(), 20);
  for (const std::string& name : command_names()) {
    const std::string help = run(name + " --help").out;
    const std::size_t start = help.rfind("  ludolab " + name);
    ASSERT_NE(start, std::string::npos) << help;
    std::string example = help.substr(start + 10);
    if (help.find("  --seed") != std::string::npos && example.find("--seed") == std::string::npos) {
      example += " --seed 1";
    }
    const Reply reply = run(example, registry(), "uci\n");
    EXPECT_EQ(reply.status, 0) << example << reply.err;
    EXPECT_NE(reply.out, "") << example;
    EXPECT_TRUE(name == "engine" ||
                run_json(example.substr(0, example.find(" --json"))).is_object())
        << example;
  }
}

TEST(Commands, ListGamesAndAgents) {
  const json tab = run_json("games")["games"][0];
  EXPECT_EQ(tab["name"], "tab");
  EXPECT_EQ(tab["players"], 2);
  EXPECT_EQ(tab["options"][0]["name"], "columns");
  EXPECT_THAT(run_json("agents")["agents"].dump(), HasSubstr("star2"));
  EXPECT_THAT(run("rules super-halma").out, HasSubstr("goal=closest"));
}

TEST(Show, GivesAPositionThatItAcceptsBack) {
  for (const char* place :
       {"othello --moves f5", "tab:pool=true --moves \"1 1\"",
        "tab:pool=true --moves \"1 4 2 i1-i2\"", "halma:players=4 --moves b1-d3"}) {
    const json shown = run_json(fmt::format("show {}", place));
    json again = run_json(
        fmt::format("show {} --position {}", shown["game"].dump(), shown["position"].dump()));
    std::ranges::sort(again["legal"].get_ref<json::array_t&>());
    json sorted = shown;
    std::ranges::sort(sorted["legal"].get_ref<json::array_t&>());
    EXPECT_EQ(again, sorted);
  }
}

TEST(Show, TellsWhoMovesAndWhoWon) {
  EXPECT_EQ(run_json("show tab --seed 1 --moves=")["to_move"], "chance");
  EXPECT_EQ(run_json("show othello --moves f5")["to_move"], 1);
  const json end = run_json("show othello --moves \"e6 f4 e3 f6 g5 d6 e7 f5 c5\"");
  EXPECT_EQ(end["over"], true);
  EXPECT_EQ(end["winners"], json::array({0}));
  EXPECT_EQ(end["legal"], json::array());
  EXPECT_EQ(end["reason"], "more discs");
}

TEST(Perft, DividesAndPlaysTheLastPly) {
  const json divided = run_json("perft othello 5 --divide --no-bulk");
  EXPECT_EQ(divided["nodes"], 1396);
  EXPECT_EQ(divided["divide"][3]["nodes"], 349);
  EXPECT_EQ(run_json("perft tab 0")["nodes"], 1);
}

TEST(Perft, GoesOnPastARepetitionThatEndsTheGame) {
  const std::string moves = " --moves \"h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9";
  EXPECT_EQ(run_json("show xiangqi" + moves + "\"")["reason"], "repetition");
  EXPECT_EQ(run("show xiangqi" + moves + " h0g2\"").status, 2);
  EXPECT_EQ(run_json("perft xiangqi 2 --divide" + moves + " h0g2 h9g7 g2h0 g7h9\"")["nodes"], 1920);
}

TEST(Eval, AddsUpToItsScore) {
  const json result = run_json("eval othello --moves \"f5 d6 c3 d3 c4\"");
  double sum = 0;
  for (const json& feature : result["features"]) {
    sum += feature["value"].get<double>() * feature["weight"].get<double>();
  }
  EXPECT_NE(sum, 0);
  EXPECT_NEAR(result["score"], 1 / (1 + std::exp(-sum)), 1e-12);
}

TEST(Analyse, ReportsItsLines) {
  const json result =
      run_json("analyse othello --moves \"f5 d6\" --agent alphabeta:depth=5 --lines 3 --seed 1");
  EXPECT_EQ(result["depth"], 5);
  EXPECT_EQ(result["pv"].size(), 5);
  EXPECT_EQ(result["best"], result["pv"][0]);
  EXPECT_EQ(result["lines"].size(), 3);
  EXPECT_EQ(result["score"], result["lines"][0]["score"]);
}

}  // namespace
}  // namespace ludolab::test
