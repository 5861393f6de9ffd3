#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

/// Each side has a chariot, and 96 plies have passed without a capture.
constexpr const char* kLate = "3akab2/9/4b4/9/r8/8R/9/4B4/9/2BAKA3 w - - 96 60";
constexpr const char* kNoAttackers = "3ak4/4a4/4b4/9/9/9/9/4B4/4A4/3AK4 w - - 0 1";
/// Each side has only a soldier on the last rank, so the game is long.
constexpr const char* kNoCaptures = "P2akab2/9/4b4/9/9/9/9/4B4/9/2BAKA2p w - - 0 1";
constexpr const char* kMiddleGame =
    "rnbakabr1/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w";

/// `engine` is a protocol followed by quirks.
std::string quirky_agent(std::string_view engine, std::string_view limits) {
  return fmt::format("\"{}:cmd=python3 '{}' '{}' {},name=quirky{}\"", split_words(engine).front(),
                     source_path("tests/engines/quirky_engine.py").string(), LUDOLAB_PROGRAM,
                     engine, limits);
}

class QuirkyEngine : public testing::Test {
 protected:
  static Reply play(std::string_view engine, std::string_view limits, std::string_view flags = "") {
    const bool is_othello = engine.starts_with("gtp") || engine.starts_with("nboard");
    return run(
        fmt::format("tournament {} --agent {} random --games 2 --threads 1 --seed 1 "
                    "--margin 1min {}",
                    is_othello ? "othello" : "xiangqi", quirky_agent(engine, limits), flags));
  }

  /// Returns the games, which must have no forfeit.
  static std::vector<json> games_of(std::string_view engine, std::string_view limits,
                                    std::string_view flags = "") {
    std::filesystem::remove("beliefs");
    const Reply reply = play(engine, limits, flags);
    EXPECT_EQ(reply.status, 0) << reply.err;
    std::vector<json> games = exported("--with-search");
    EXPECT_THAT(column(games, "forfeit"), Each(json())) << engine << '\n' << reply.err;
    return games;
  }

  static json endings_from(const char* position, std::string_view engine,
                           std::string_view limits = ",depth=1", std::string_view flags = "") {
    write_bytes("book.txt", position);
    return column(games_of(engine, limits, fmt::format("--book book.txt {}", flags)), "reason");
  }

  static void expect_refusal(std::string_view engine, std::string_view limits,
                             std::string_view cause) {
    const Reply reply = play(engine, limits);
    EXPECT_EQ(reply.status, 2) << engine << limits;
    EXPECT_THAT(reply.err, HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists("ludolab.db"));
  }

  static std::string beliefs_in_last_game() {
    const std::string beliefs = bytes_of("beliefs");
    return beliefs.substr(beliefs.rfind("new game"));
  }

 private:
  ScratchFolder folder_;
};

TEST_F(QuirkyEngine, ItsNotationIsFoundOut) {
  for (const char* engine : {"uci ranks-from-1 letters", "ucci ranks-from-1 letters",
                             "uci short-fen", "xboard letters short-fen", "xboard ranks-from-1"}) {
    EXPECT_THAT(endings_from(kMiddleGame, engine, ",depth=1", "--max-plies 12"), Each("ply cap"))
        << engine;
  }
}

TEST_F(QuirkyEngine, IsTriedOnlyOnceWhileItIsTuned) {
  run_json(
      "tune xiangqi --method spsa --param nodes=100,10,1000,10 --games 2 --test-games 0 --threads "
      "1 --seed 1 --log dialogue.txt --agent " +
      quirky_agent("uci", ",nodes=100"));
  const std::string dialogue = bytes_of("dialogue.txt");
  const std::string_view trial = "position fen 2b1k4/9/4R4";
  EXPECT_THAT(dialogue, HasSubstr(trial));
  EXPECT_EQ(dialogue.find(trial), dialogue.rfind(trial));
}

TEST_F(QuirkyEngine, IsRefusedPositionsThatItMisreads) {
  write_bytes("book.txt", kMiddleGame);
  EXPECT_THAT(play("ucci no-fen", ",depth=1", "--book book.txt").err,
              HasSubstr("cannot set up a position"));
  games_of("ucci no-fen", ",depth=1", "--max-plies 40");
}

TEST_F(QuirkyEngine, PlaysOnPastItsOwnLimitOnQuietPlies) {
  for (const char* engine : {"ucci draws-at-100 ignores-counter", "ucci draws-at-80",
                             "xboard draws-at-100", "uci draws-at-100"}) {
    EXPECT_THAT(endings_from(kNoCaptures, engine + std::string(" random")),
                AllOf(Contains("no capture"), Not(Contains("draw claim"))))
        << engine;
  }
}

TEST_F(QuirkyEngine, NeverScoresAPositionAsDrawnByItsOwnLimit) {
  endings_from(kLate, "uci draws-at-100 plays-on");
  EXPECT_THAT(bytes_of("beliefs"), HasSubstr("drawn"));
  EXPECT_THAT(beliefs_in_last_game(), AllOf(HasSubstr("go"), Not(HasSubstr("drawn"))));
}

TEST_F(QuirkyEngine, IsToldTheRealCountIfItHasTheSameLimit) {
  endings_from(kLate, "uci draws-at-120", ",depth=1", "--log dialogue.txt");
  EXPECT_THAT(bytes_of("dialogue.txt"), AllOf(HasSubstr(" 96 60 moves"), Not(HasSubstr(" 76 60"))));
}

TEST_F(QuirkyEngine, DrawsWhereItWillNotPlayOn) {
  for (const char* engine : {"ucci needs-attackers", "xboard needs-attackers"}) {
    EXPECT_THAT(endings_from(kNoAttackers, engine), Each("draw claim")) << engine;
    EXPECT_THAT(column(exported(), "winners"), Each(json::array()));
  }
  for (const char* engine : {"uci needs-attackers silent", "xboard needs-attackers silent"}) {
    EXPECT_THAT(endings_from(kNoAttackers, engine, ",depth=1,timeout=2s"), Each("draw claim"));
  }
  EXPECT_THAT(run("play xiangqi --seed 1 --position \"" + std::string(kNoAttackers) +
                  "\" --agent " + quirky_agent("ucci needs-attackers", ",depth=1") + " random")
                  .out,
              HasSubstr("Game over: a draw (draw claim)"));
}

TEST_F(QuirkyEngine, PlaysOnAfterAClaimIfItIsWilling) {
  EXPECT_THAT(
      endings_from(kNoAttackers, "xboard needs-attackers plays-on", ",depth=1", "--max-plies 6"),
      Each("ply cap"));
}

TEST_F(QuirkyEngine, PlaysOnOnceItHasForgottenWhyItClaimed) {
  for (const char* engine : {"ucci draws-at-30 random", "xboard draws-at-30 random"}) {
    EXPECT_THAT(endings_from(kNoCaptures, engine, ",depth=1", "--max-plies 70"),
                AllOf(Contains("ply cap"), Not(Contains("draw claim"))))
        << engine;
  }
}

TEST_F(QuirkyEngine, LosesByAClaimThatNoRuleSupports) {
  write_bytes("book.txt", "3akab2/9/4b4/9/r8/8R/9/4B4/9/2BAKA3 w - - 70 60");
  for (const char* engine : {"ucci draws-equal-chariots", "xboard draws-equal-chariots"}) {
    play(engine, ",depth=1", "--book book.txt");
    EXPECT_THAT(column(exported(), "reason"), Each("refusal to play")) << engine;
  }
}

TEST_F(QuirkyEngine, GetsNoDrawOutOfAPerpetualCheck) {
  const auto claim_after = [](const char* position, const char* moves) {
    return run(fmt::format(R"(analyse xiangqi --position "{}" --moves "{}" --seed 1 --agent {})",
                           position, moves, quirky_agent("ucci draws-equal-chariots", ",depth=1")))
        .err;
  };
  constexpr const char* kPosition = "3k5/9/9/9/8r/9/9/9/9/R3K4 w";
  EXPECT_THAT(claim_after(kPosition, "a0a9 d9d8 a9a8 d8d9 a8a9 d9d8"), HasSubstr("found no move"));
  EXPECT_THAT(claim_after(kPosition, "a0a1 d9d8 a1a0 d8d9"), HasSubstr("to be drawn"));
}

TEST_F(QuirkyEngine, LosesByASearchThatDoesNotEnd) {
  write_bytes("book.txt", kLate);
  play("uci gets-stuck", ",depth=1,timeout=2s", "--book book.txt");
  EXPECT_THAT(column(exported(), "reason"), Each("timeout"));
}

TEST_F(QuirkyEngine, IsSetUpAgainIfItLosesTrackOfTheGame) {
  EXPECT_THAT(column(games_of("xboard loses-track", ",depth=1", "--max-plies 10"), "reason"),
              Each("ply cap"));
}

TEST_F(QuirkyEngine, ACrashInATrialHidesNoDialect) {
  games_of("uci ranks-from-1 crashes-once", ",depth=1", "--max-plies 10");
}

TEST_F(QuirkyEngine, IsToldMillisecondsIfItCountsThemUnannounced) {
  games_of("ucci whole-seconds milliseconds", ",tc=60+0.5", "--max-plies 6");
  EXPECT_THAT(beliefs_in_last_game(), HasSubstr("go time 60000 increment 500"));
}

TEST_F(QuirkyEngine, IsNotToldAClockThatCancelsItsDepth) {
  games_of("uci time-cancels-depth", ",depth=1,tc=5+0.1", "--max-plies 6");
  EXPECT_THAT(beliefs_in_last_game(), AllOf(HasSubstr("go depth 1\n"), Not(HasSubstr("time"))));
}

TEST_F(QuirkyEngine, IsRefusedADepthThatItIgnores) {
  expect_refusal("uci ignores-depth", ",depth=3", "does not keep to a depth");
}

TEST_F(QuirkyEngine, IsRefusedOnlyAClockThatItsFixedTimeWouldExhaust) {
  expect_refusal("uci fixed-time", ",tc=2", "does not keep to a time");
  games_of("uci fixed-time", ",tc=1000", "--max-plies 5");
}

TEST_F(QuirkyEngine, GetsAWarningIfItLeavesItsTimeUnused) {
  EXPECT_THAT(play("uci", ",time=5s", "--max-plies 5").err, HasSubstr("used only"));
}

TEST_F(QuirkyEngine, IsToldOneKindOfLimitOverUcci) {
  games_of("ucci", ",depth=1,tc=2+0.1", "--max-plies 12");
  EXPECT_THAT(beliefs_in_last_game(), AllOf(HasSubstr("go depth 1\n"), Not(HasSubstr("time"))));
}

TEST_F(QuirkyEngine, IsStoppedAtATimeThatItCannotBeTold) {
  games_of("ucci slow", ",depth=30,time=10ms", "--max-plies 12");
  games_of("ucci slow whole-seconds", ",time=10ms", "--max-plies 12");
}

TEST_F(QuirkyEngine, IsRefusedALimitThatItCannotBeTold) {
  expect_refusal("ucci", ",depth=2,nodes=100", "both a depth and a number of nodes");
  expect_refusal("ucci whole-seconds", ",tc=10+0.1", "whole seconds");
  expect_refusal("gtp no-clock", ",time=1s", "cannot be told a time");
  expect_refusal("gtp", ",tc=10+1", "an increment");
  expect_refusal("gtp", ",time=100ms", "whole seconds");
  expect_refusal("gtp edax", ",tc=10/10", "periods");
  expect_refusal("nboard", ",tc=10+0.1", "whole seconds");
}

TEST_F(QuirkyEngine, IsRefusedAClockThatItIgnores) {
  expect_refusal("nboard no-clock", ",tc=2,depth=4", "does not keep to a time");
  games_of("nboard no-clock", ",tc=inf,depth=4", "--tc 1000");
}

TEST_F(QuirkyEngine, IsRefusedATimeThatADepthCancels) {
  expect_refusal("uci depth-cancels-time unstoppable", ",depth=3,time=10ms",
                 "even when it is sent 'stop'");
}

TEST_F(QuirkyEngine, IsStoppedAtATimeThatADepthCancels) {
  games_of("uci depth-cancels-time", ",depth=60,time=10ms", "--max-plies 12");
}

TEST_F(QuirkyEngine, IsRefusedNodesThatItIgnores) {
  expect_refusal("uci ignores-nodes", ",nodes=100", "does not keep to a number of nodes");
}

TEST_F(QuirkyEngine, KnowsItsClockThoughItIgnoresTimeInForceMode) {
  games_of("xboard", ",time=2.5s", "--max-plies 14");
  EXPECT_THAT(beliefs_in_last_game(), testing::MatchesRegex("new game\nclock 2.0\n(clock 2.5\n)+"));
}

TEST_F(QuirkyEngine, IsToldAMovesTimeInBothWaysOverGtp) {
  games_of("gtp", ",time=5s", "--max-plies 10");
  EXPECT_THAT(bytes_of("beliefs"),
              HasSubstr("time_settings 5 5 1\nclear_board\ntime_left white 5 1\n"));
  games_of("gtp edax", ",time=5s", "--max-plies 10");
  EXPECT_THAT(bytes_of("beliefs"), AllOf(testing::EndsWith("time_settings 5 5 1\nclear_board\n"),
                                         Not(HasSubstr("time_left"))));
}

TEST_F(QuirkyEngine, FindsItsClockByReplayingGgf) {
  games_of("nboard", ",time=5s", "--max-plies 20");
  EXPECT_THAT(bytes_of("beliefs"), testing::MatchesRegex("(clock 1.00\n)+(clock 5.00\n){12}"));
  const json game = games_of("nboard", ",tc=100+2", "--max-plies 20")[1];
  // It has made five moves by its last turn.
  double left = 100;
  for (std::size_t ply = 9; ply < 19; ply += 2) {
    left += 2 - game["microseconds"][ply].get<double>() / 1e6;
  }
  const std::string beliefs = bytes_of("beliefs");
  EXPECT_NEAR(std::stod(beliefs.substr(beliefs.rfind(' '))), left, 0.01);
}

TEST_F(QuirkyEngine, ASolvedScoreIsExactAndABlankOneIsZero) {
  const auto analysis = [](const char* engine) {
    return run_json("analyse othello --moves f5 --seed 1 --agent " + quirky_agent(engine, ""));
  };
  const json solved = analysis("nboard solves");
  EXPECT_EQ(solved["score"], 0);
  EXPECT_EQ(solved["proven"], true);
  EXPECT_EQ(solved["depth"], 59);
  const json level = analysis("nboard");
  EXPECT_EQ(level["score"], 0.5);
  EXPECT_EQ(level["proven"], false);
}

}  // namespace
}  // namespace ludolab::test
