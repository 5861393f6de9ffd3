#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class PgnComments : public testing::Test {
 protected:
  /// Imports one game, and returns it with its search.
  json imported(std::string_view game, const std::string& text) {
    write_bytes("game.pgn", text);
    notes_ = run_json(fmt::format("import {} game.pgn --format pgn", game))["notes"];
    return exported("--with-search").at(0);
  }

  static std::string pgn_after(const std::string& agents, std::string_view game = "othello") {
    run_json(fmt::format("tournament {} --games 2 --seed 1 --threads 1 --agent {}", game, agents));
    return run("export --format pgn --with-search").out;
  }

  ScratchFolder folder_;
  json notes_;
};

TEST_F(PgnComments, GiveTheSearchAndTheOpening) {
  const json game =
      imported("xiangqi",
               "1. h2e2 {book} h9g7 {book} 2. h0g2 {+1.13/5 0.014s} i9h9 {-M4/9\n"
               "0.5s} 3. i0h0 {+M3/12 12s, n=4711} b9c7 {0s} 4. b0c2 {0.00/1 1.5s} *");
  EXPECT_EQ(notes_, json::array());
  EXPECT_EQ(game["opening_plies"], 2);
  EXPECT_EQ(game["own_scores"],
            json({nullptr, nullptr, "cp 113", "mate -2", "mate 2", nullptr, "cp 0"}));
  EXPECT_EQ(game["depths"], json({0, 0, 5, 9, 12, 0, 1}));
  EXPECT_EQ(game["nodes"], json({0, 0, 0, 0, 4711, 0, 0}));
  EXPECT_EQ(game["microseconds"], json({0, 0, 14'000, 500'000, 12'000'000, 1, 1'500'000}));
  EXPECT_NEAR(game["scores"][2], 0.65712, 1e-4);  // 1 / (1 + 10^(-113/400))
  EXPECT_EQ(game["scores"][3], 0);
  EXPECT_EQ(game["scores"][4], 1);
  EXPECT_THAT(run("export --format pgn --with-search").out,
              testing::AllOf(HasSubstr("{-M4/9 0.500s}"), Not(HasSubstr("{book}"))));
  EXPECT_EQ(run("annotate --agent alphabeta:depth=1 --threads 1").status, 0);
}

TEST_F(PgnComments, MayHaveMoreFieldsOrNoScore) {
  const json game = imported("xiangqi",
                             "1. h2e2 {-0.31/7 0.050s, tl=9.950s, n=88, sd=9, pv=\"h2e2 h9g7\"}\n"
                             "h9g7 {ERR/0 0.002s} 2. h0g2 {/3 0.1s, Black loses on time} 1-0");
  EXPECT_EQ(game["own_scores"], json({"cp -31", nullptr, nullptr}));
  EXPECT_EQ(game["depths"], json({7, 0, 3}));
  EXPECT_EQ(game["nodes"], json({88, 0, 0}));
  EXPECT_THAT(notes_.dump(), HasSubstr("only the score, depth, time and nodes"));
}

TEST_F(PgnComments, OfOtherKindsAreLeftOut) {
  for (const char* moves :
       {"f5 {+0.31/12} d6", "f5 {1/2 is fair} d6", "f5 {+1/2 -3s} d6", "f5 d6 {book}",
        "f5 (1. c4 {+1.00/2 3s}) d6", "f5d6 {+1.00/2 3s}", "f5 {+M99999999999/2 3s} d6"}) {
    const json game = imported("othello", fmt::format("[Event \"{0}\"]\n1. {0} *", moves));
    EXPECT_EQ(game["microseconds"], json({0, 0})) << moves;
    EXPECT_EQ(game["opening_plies"], 0) << moves;
    EXPECT_THAT(notes_.dump(), HasSubstr("comments are left out")) << moves;
  }
}

TEST_F(PgnComments, StayWithTheirMovesAroundAnOmittedPass) {
  const json game =
      imported("othello", "1. d3 c3 b3 b2 f5 a3 a1 c1 {+1.00/8 1s} e3 {+2.00/10 1s} *");
  EXPECT_EQ(game["moves"][8], "pass");
  EXPECT_EQ(game["depths"], json({0, 0, 0, 0, 0, 0, 0, 8, 0, 10}));
}

TEST_F(PgnComments, ComeBackFromOurOwnExport) {
  for (const char* game : {"othello", "tab", "connect-four", "halma:players=4,size=8,pieces=6"}) {
    const std::string pgn = pgn_after("auto:nodes=50 random --max-plies 80", game);
    imported(game, pgn);
    EXPECT_EQ(notes_, json::array()) << game;
    EXPECT_EQ(run("export --format pgn --with-search").out, pgn) << game;
  }
}

TEST_F(PgnComments, TagsHaveTheClocks) {
  EXPECT_THAT(pgn_after("greedy random"), Not(HasSubstr("TimeControl")));
  const std::string shared = pgn_after("greedy random --tc 100+0.01");
  EXPECT_THAT(shared, HasSubstr("[TimeControl \"100+0.01\"]"));
  imported("othello", shared);
  EXPECT_EQ(run("export --format pgn --with-search").out, shared);
  const std::string odds = pgn_after("greedy:tc=40/1:30 random:tc=inf");
  EXPECT_THAT(odds.substr(0, odds.find("\n\n")),
              testing::AllOf(HasSubstr("[Black \"greedy"), HasSubstr("[WhiteTimeControl \"-\"]"),
                             HasSubstr("[BlackTimeControl \"40/90\"]")));
}

TEST_F(PgnComments, ATagHasTheCauseOfAForfeit) {
  write_bytes("game.jsonl", R"({"moves": "f5", "agents": ["a", "b"], "winners": [0], "forfeit": 1,)"
                            R"( "reason": "crash", "fault": "it said \"]} \\ \u001b\nmore"})");
  run_json("import othello game.jsonl");
  const std::string pgn = run("export --format pgn").out;
  EXPECT_THAT(pgn, HasSubstr(R"([TerminationDetails "b: it said \"]} \\ \\x1b"])"
                             "\n"));
  EXPECT_EQ(imported("othello", pgn)["forfeit"], 1);
  EXPECT_EQ(run("export --format pgn").out, pgn);
}

}  // namespace
}  // namespace ludolab::test
