#include <csignal>
#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kUntimed = ",depth=1";

json match(const std::string& agents, std::string_view flags = "") {
  return run_json(fmt::format("tournament othello --agent {} --games 2 --threads 1 --seed 1 {}",
                              agents, flags));
}

struct Fault {
  std::string behaviour;
  std::string limit;
  std::string reason;
  std::string evidence;
};

class EngineFault : public testing::TestWithParam<Fault> {
  ScratchFolder folder_;
};

TEST_P(EngineFault, ForfeitsOneGameAndTheRunGoesOn) {
  const Fault& fault = GetParam();
  const json result = match(mock(fault.behaviour, ',' + fault.limit) + " random", "--margin 2s");
  EXPECT_EQ(result["standings"][0]["forfeit_reasons"], json({{fault.reason, 1}}));
  const std::vector<json> games = exported();
  EXPECT_EQ(games[0]["forfeit"], 0);
  EXPECT_EQ(games[0]["winners"], json::array({1}));
  EXPECT_THAT(games[0]["fault"].get<std::string>(),
              testing::AllOf(HasSubstr(fault.evidence), testing::SizeIs(testing::Lt(5000))));
  EXPECT_THAT(games[1]["reason"].get<std::string>(), testing::EndsWith("discs"));
  EXPECT_TRUE(mocks_are_gone());
}

INSTANTIATE_TEST_SUITE_P(, EngineFault,
                         testing::ValuesIn(std::vector<Fault>{
                             {"crash", "depth=1", "crash", "! out of cheese"},
                             {"signal", "depth=1", "crash", "signal 9"},
                             {"hang", "depth=1,timeout=2s", "timeout", "> go depth 1"},
                             {"hang", "nodes=1,timeout=2s", "timeout", "> go nodes 1"},
                             {"hang", "time=10ms", "out of time", "> go movetime 10"},
                             {"hang", "tc=0.1+0.1", "out of time", "> go p1time 100"},
                             {"overrun", "tc=1/0.1", "out of time", "movestogo 1"},
                             {"illegal", "depth=1", "illegal move", "'z99'"},
                             {"flood", "depth=1", "output flood", "< info string thinking hard"},
                             {"flood-errors", "depth=1", "output flood", "! oops"},
                             {"endless-line", "depth=1", "output flood", "a line of over"},
                             {"half-line", "time=10ms", "out of time", "[no end of line]"},
                             {"close-output", "depth=1", "closed pipe", "closed its output"},
                             {"close-input", "depth=1", "closed pipe", "closed its input"}}),
                         [](const auto& test) {
                           return identifier(test.param.behaviour + '_' + test.param.limit);
                         });

class MockEngine : public testing::Test {
  ScratchFolder folder_;
};

TEST_F(MockEngine, AResignationLosesButIsNoForfeit) {
  EXPECT_EQ(match(mock("resign", kUntimed) + " random")["standings"][0]["forfeits"], 0);
  EXPECT_EQ(exported()[0]["reason"], "resignation");
  EXPECT_EQ(exported()[0]["winners"], json::array({1}));
}

TEST_F(MockEngine, GetsItsOptionsInOrderAndANewGameEachTime) {
  match(mock("plain", ",depth=1,option.play style=very wild,option.Hash=8") + " random",
        "--log dialogue.txt");
  EXPECT_THAT(
      bytes_of("dialogue.txt"),
      testing::ContainsRegex("> setoption name Play Style value Very Wild\n[^\n]*> setoption "
                             "name Hash value 8\n.*> uginewgame.*< bestmove.*> uginewgame"));
}

TEST_F(MockEngine, AWrongOptionIsReportedBeforeAnyGame) {
  for (const auto& [option, words] :
       {std::pair(",option.Hsah=8", "did you mean 'Hash'"), {",option.Hash=65", "'65'"}}) {
    const Reply reply = run("tournament othello --seed 1 --agent random " + mock("plain", option));
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.err, HasSubstr(words));
  }
  EXPECT_FALSE(std::filesystem::exists("ludolab.db"));
}

TEST_F(MockEngine, OnlyTheFirstLinesExactScoreIsLogged) {
  match(mock("lines", kUntimed) + " random", "--opening-plies 0");
  const json game = exported("--with-search")[0];
  EXPECT_NEAR(game["scores"][0], 10.0 / 11, 1e-6);
  EXPECT_EQ(game["depths"][0], 3);
  EXPECT_EQ(game["nodes"][0], 9);
}

TEST_F(MockEngine, StartingIsNotChargedToItsClock) {
  const json result = match(mock("slow-start", ",tc=2+1") + " random");
  EXPECT_EQ(result["standings"][0]["forfeits"], 0);
}

TEST_F(MockEngine, LatenessAddsUpOverAGame) {
  // "late" overruns every move by 1 s, which the margin allows only once, and "slow" by 30 ms.
  const auto forfeits = [](const char* behaviour) {
    return match(mock(behaviour, ",time=1ms") + " random",
                 "--margin 1.5s")["standings"][0]["forfeit_reasons"];
  };
  EXPECT_EQ(forfeits("late"), json({{"out of time", 2}}));
  EXPECT_THAT(forfeits("slow"), testing::IsEmpty());
}

TEST_F(MockEngine, IsAskedForSeveralLinesIfItCanGiveThem) {
  const std::string command = "analyse othello --lines 2 --seed 1 --agent ";
  EXPECT_EQ(run_json(command + mock("lines", kUntimed))["lines"].size(), 2);
  EXPECT_THAT(run(command + mock("plain", kUntimed)).err, HasSubstr("takes no --lines"));
}

TEST_F(MockEngine, IsNeverSentANegativeClock) {
  match(mock("slow", ",tc=0.01") + " random", "--margin 1min --max-plies 16 --log dialogue.txt");
  EXPECT_THAT(bytes_of("dialogue.txt"),
              testing::AllOf(HasSubstr("p1time 1 "), Not(HasSubstr("time -"))));
}

TEST_F(MockEngine, AdjudicationNeedsExactScoresFromBothSides) {
  const auto ending = [](const char* first, const char* second) {
    match(
        mock(first, kUntimed) + ' ' + mock(second, kUntimed),
        "--adjudicate-win 0.99 --adjudicate-draw 0.01 --adjudicate-moves 3 --adjudicate-after 20");
    const json game = exported()[1];
    return std::tuple(game["reason"].get<std::string>(), game["winners"], game["moves"].size());
  };
  EXPECT_THAT(ending("winning", "losing"),
              testing::FieldsAre("adjudicated win", json::array({1}), 8 + 6));
  EXPECT_THAT(ending("level", "level"), testing::FieldsAre("adjudicated draw", json::array(), 20));
  for (const char* opponent : {"winning", "bounded", "level", "plain"}) {
    EXPECT_THAT(std::get<0>(ending("winning", opponent)), testing::EndsWith("discs")) << opponent;
  }
}

TEST_F(MockEngine, TuneLeavesForfeitsOut) {
  match(mock("crash", kUntimed) + " random");
  run_json("resume --games 20");
  const json fit = run_json("tune othello --run 1 --out w.toml --test-games 0");
  EXPECT_EQ(fit["games"], 19);
  EXPECT_EQ(fit["skipped_games"], 1);
}

TEST_F(MockEngine, NoProcessOutlivesARun) {
  match(mock("stubborn", kUntimed) + " random");
  EXPECT_TRUE(eventually(mocks_are_gone));
}

TEST_F(MockEngine, ASignalLeavesNoProcessAndNoForfeit) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGKILL}) {
    const ScratchFolder folder;
    Program program("tournament othello --games 1000000 --seed 1 --agent random " +
                    mock("stubborn", kUntimed));
    ASSERT_TRUE(eventually([] { return has_logged(2); }));
    EXPECT_FALSE(mocks_are_gone());
    program.signal(signal);
    EXPECT_GT(program.wait(), 128);
    EXPECT_TRUE(eventually(mocks_are_gone)) << signal;
    EXPECT_THAT(column(exported(), "forfeit"), testing::Each(json())) << signal;
  }
}

}  // namespace
}  // namespace ludolab::test
