#include <algorithm>
#include <cmath>
#include <regex>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/sqlite.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kSmallGame = "connect-four:columns=4,rows=4";

class Annotating : public testing::Test {
  ScratchFolder folder_;
};
using Variations = Annotating;
using SuiteOfPositions = Annotating;

std::string first_moves(const json& game, std::size_t count) {
  const std::vector<std::string> moves = game["moves"];
  return fmt::format("{}", fmt::join(std::span(moves).first(count), " "));
}

/// Seat 0's exact result after these moves, by the solver.
double solved_result(const json& game, std::size_t plies) {
  const std::string at = fmt::format("{} --moves \"{}\"", kSmallGame, first_moves(game, plies));
  if (const json shown = run_json("show " + at); shown["over"]) {
    return shown["winners"].empty() ? 0.5 : 1 - shown["winners"][0].get<double>();
  }
  const int score = std::clamp(run_json("solve --hash 1 " + at)["score"].get<int>(), -1, 1);
  return 0.5 + 0.5 * (plies % 2 == 0 ? score : -score);
}

TEST_F(Annotating, APerfectJudgeFindsTheMovesThatChangeTheSolvedResult) {
  run_json(fmt::format("tournament {} --agent random random --games 4 --opening-plies 5 --seed 1",
                       kSmallGame));
  std::vector<std::tuple<double, int, int>> expected;
  for (const json& game : exported()) {
    for (std::size_t ply = 5; ply < game["moves"].size(); ++ply) {
      if (const double loss = std::abs(solved_result(game, ply) - solved_result(game, ply + 1));
          loss > 0) {
        expected.emplace_back(-loss, game["index"], ply);
      }
    }
  }
  std::ranges::sort(expected);
  ASSERT_GT(expected.size(), 2);
  const json result = run_json("annotate --agent alphabeta:depth=20,hash=1,width=all");
  std::vector<std::tuple<double, int, int>> found;
  for (const json& blunder : result["blunders"]) {
    found.emplace_back(-blunder["loss"].get<double>(), blunder["game"], blunder["ply"]);
  }
  EXPECT_EQ(found, expected);
}

TEST_F(Annotating, BlundersOfEveryKindOfGameAreLegalAndMakeASuiteThatTheJudgeSolves) {
  for (const char* game :
       {"othello", "xiangqi", "tab", "chinese-checkers:players=3", "entropy", "high-voltage",
        "morris", "connect-four", "oware", "carcassonne-finale"}) {
    SCOPED_TRACE(game);
    run_json(fmt::format("selfplay {} --agent random --games 2 --max-plies 50 --seed 1", game));
    const json result = run_json("annotate --agent greedy --threshold 0.01 --top 3 --out b.epd");
    const std::vector<json> games = exported();
    ASSERT_FALSE(result["blunders"].empty());
    for (const json& blunder : result["blunders"]) {
      const json& played = games.at(blunder["game"]);
      const json shown = run_json(
          fmt::format("show {} --moves \"{}\"", game, first_moves(played, blunder["ply"])));
      EXPECT_EQ(shown["position"], blunder["position"]);
      EXPECT_EQ(played["moves"][blunder["ply"].get<int>()], blunder["move"]);
      EXPECT_THAT(shown["legal"], testing::Contains(blunder["best"]));
    }
    const json suite =
        run_json(fmt::format("analyse {} --file b.epd --agent greedy --seed 0", game));
    EXPECT_EQ(suite["problems"][0]["position"], result["blunders"][0]["position"]);
    EXPECT_EQ(suite["problems"][0]["solved"], true);
  }
}

TEST_F(Annotating, TheCommandRepeatsTheMove) {
  run_json(
      "tournament othello --agent random mcts:playouts=5,hash=1 --games 2 --seed 1 --db "
      "\"it's.db\"");
  const json result = run_json("annotate --agent greedy --threshold 0.05 --top 3 --db \"it's.db\"");
  ASSERT_EQ(result["blunders"].size(), 3);
  for (const json& blunder : result["blunders"]) {
    const std::string command = blunder["command"];
    EXPECT_EQ(Program(command.substr(command.find(' ')) + " --json").wait(), 0);
    EXPECT_EQ(json::parse(bytes_of("out.txt"))["best"], blunder["move"]);
  }
}

TEST_F(Annotating, AReplayRepeatsEachSearchOfTheGame) {
  for (const char* games : {"xiangqi --agent uci:cmd=fairy-stockfish,depth=4",
                            "xiangqi --agent auto:time=1h,nodes=500,hash=1",
                            "othello --agent mcts:playouts=50,hash=1 --explore 0.2",
                            "tab --agent mcts:time=1h,nodes=500,hash=1"}) {
    SCOPED_TRACE(games);
    run_json(fmt::format("selfplay {} --games 1 --max-plies 30 --seed 1", games));
    const json played = exported("--with-search").at(0);
    std::size_t ply = played["moves"].size() - 1;
    while (played["scores"].at(ply).is_null()) {
      --ply;
    }
    const json again = run_json(fmt::format("replay --game 0 --ply {}", ply));
    EXPECT_EQ(again["earlier_differences"], 0);
    EXPECT_EQ(again["best"], played["moves"][ply]);
    EXPECT_EQ(again["nodes"], played["nodes"][ply]);
  }
  for (const char* flags : {"--game 1 --ply 1", "--game 0 --ply 30", "--game 0 --ply 0"}) {
    EXPECT_EQ(run(fmt::format("replay {}", flags)).status, 2) << flags;
  }
}

/// The clock runs down, so the searches end at any node, and the later ones before their first.
TEST_F(Annotating, AReplayRepeatsSearchesThatTheirTimeEnded) {
  for (const char* agent : {"alphabeta", "mcts"}) {
    SCOPED_TRACE(agent);
    run_json(fmt::format(
        "selfplay halma --agent {}:hash=1 --tc 0.003 --margin 10min --games 1 --max-plies 200 "
        "--seed 1",
        agent));
    const json again =
        run_json(fmt::format("replay --game 0 --ply {}", exported().at(0)["moves"].size() - 1));
    EXPECT_EQ(again["earlier_differences"], 0);
    EXPECT_EQ(again["best"], again["move"]);
  }
}

TEST_F(Annotating, AReplayCanAskForTheMoveOfAForfeit) {
  run_json("tournament othello --games 2 --threads 1 --seed 1 --agent random " + mock("crash"));
  const json lost = exported().at(0);
  ASSERT_EQ(lost["reason"], "crash");
  const json again = run_json(fmt::format("replay --game 0 --ply {}", lost["moves"].size()));
  EXPECT_EQ(again["position"], lost["final_position"]);
  EXPECT_EQ(again["move"], nullptr);
}

TEST_F(Annotating, AnotherUciEngineKeepsItsMemoryThroughAReplay) {
  run_json("selfplay xiangqi --agent random --games 1 --max-plies 16 --seed 1");
  const auto new_games = [](int ply) {
    const std::string log = fmt::format("{}.log", ply);
    run_json(fmt::format(
        "replay --game 0 --ply {} --agent uci:cmd=fairy-stockfish,depth=1 --log {}", ply, log));
    const std::string dialogue = bytes_of(log);
    const std::regex command("ucinewgame");
    return std::distance(std::sregex_iterator(dialogue.begin(), dialogue.end(), command), {});
  };
  EXPECT_EQ(new_games(15), new_games(5));
}

TEST_F(Annotating, SpsasChangingAgentsAreNotReplayed) {
  run_json(
      "tune othello --method spsa --agent alphabeta:hash=1 --param nodes=30,10,200,20 --games 2 "
      "--test-games 0 --seed 1");
  EXPECT_THAT(run("replay --game 0 --ply 20").err, HasSubstr("name an --agent"));
}

TEST_F(Annotating, OnlyLostGamesAreJudgedOnRequest) {
  const json standings = run_json(
      "tournament hex:size=4 --agent random:name=a random --games 10 --seed 1")["standings"];
  EXPECT_EQ(run_json("annotate --agent greedy --player a --lost --game 0-4,5-9")["games"],
            standings[0]["losses"]);
}

TEST_F(Annotating, StoredJudgementsAndThreadsChangeNothing) {
  run_json("tournament othello --agent random greedy --games 4 --seed 1");
  std::filesystem::copy_file("ludolab.db", "fresh.db");
  const std::string command = "annotate --agent mcts:playouts=20,hash=1 ";
  run_json(command + "--game 1 2 --threshold 0.5 --threads 1");
  const json resumed = run_json(command + "--player random --threads 1");
  std::filesystem::rename("fresh.db", "ludolab.db");
  EXPECT_EQ(resumed, run_json(command + "--player random --threads 2"));
  EXPECT_THAT(column(resumed["blunders"], "agent"), testing::Each("random"));
  EXPECT_EQ(resumed["players"][0]["blunders"], resumed["blunders"].size());
}

TEST_F(Annotating, TheMeanLossHasNoRoundingErrorThatDependsOnOrder) {
  run_json("tournament othello --agent random random:name=b --games 8 --seed 1");
  const json result = run_json("annotate --agent mcts:playouts=20,hash=1 --threshold 0.01");
  ASSERT_EQ(result["players"].size(), 2);
  for (const json& player : result["players"]) {
    double millionths = 0;
    for (const json& blunder : result["blunders"]) {
      if (blunder["agent"] == player["name"]) {
        millionths += std::round(blunder["loss"].get<double>() * 1e6);
      }
    }
    EXPECT_EQ(player["mean_loss"], millionths / 1e6 / player["moves"].get<double>());
  }
}

TEST_F(Annotating, AGameInWhichTheJudgeFailedIsJudgedAgain) {
  run_json("selfplay othello --agent random --games 1 --opening-plies 0 --max-plies 6 --seed 1");
  const std::string command = "annotate --agent " + mock("crash-once-with-scores");
  EXPECT_EQ(run_json(command)["players"][0]["moves"], 5);
  EXPECT_EQ(run_json(command)["players"][0]["moves"], 6);
}

TEST_F(Annotating, AGameWithNoScoreDoesNotEndTheRun) {
  run_json("selfplay othello --agent random --games 3 --opening-plies 0 --max-plies 1 --seed 1");
  EXPECT_THAT(run("annotate --agent random").err, HasSubstr("gives no scores"));
  const std::string command = "annotate --threads 1 --agent " + mock("crash-once-with-scores");
  EXPECT_EQ(run_json(command)["players"][0]["moves"], 2);
  EXPECT_EQ(run_json(command)["players"][0]["moves"], 3);
}

TEST_F(Annotating, TheDefaultIsTheLastVariantWithGames) {
  run_json("tournament hex --vary size=4,5 --agent random greedy --games 2 --seed 1");
  sqlite::Database("ludolab.db", sqlite::Database::Access::kExisting)
      .execute("DELETE FROM games WHERE run = 2");
  EXPECT_EQ(run_json("annotate --agent greedy")["run"], 1);
  EXPECT_EQ(exported().size(), 2);
  EXPECT_EQ(run_json("stats ratings --run all --game hex:size=4")["ratings"][0]["games"], 2);
}

TEST_F(Annotating, WrongInputIsRefusedAndNoFileIsLost) {
  run_json("tournament othello --agent random greedy --games 2 --seed 1");
  write_bytes("mine.epd", "f5 bm d6;\n");
  for (const auto& [flags, message] : {std::pair("--agent random", "gives no scores"),
                                       {"--game 2", "no game 2"},
                                       {"--player gredy", "greedy"},
                                       {"--threshold 15", "--threshold"},
                                       {"--out mine.epd", "would overwrite other work"},
                                       {"--out ludolab.db", "would overwrite the log"}}) {
    const Reply reply = run(fmt::format("annotate {}", flags));
    EXPECT_EQ(reply.status, 2) << flags;
    EXPECT_THAT(reply.err, HasSubstr(message));
  }
  EXPECT_EQ(bytes_of("mine.epd"), "f5 bm d6;\n");
}

TEST_F(Variations, EachIsLegalAndBeginsWithItsMove) {
  for (const auto& [game, agent] : {std::pair("xiangqi", "alphabeta:depth=3"),
                                    {"xiangqi", "uci:cmd=fairy-stockfish,depth=3"},
                                    {"xiangqi", "xboard:cmd=fairy-stockfish,depth=3"},
                                    {"xiangqi", "xboard:cmd=sjaakii,depth=3"},
                                    {"xiangqi", "xboard:cmd=hoixiangqi,depth=3"},
                                    {"tab", "expectimax:depth=2"},
                                    {"othello", "mcts:playouts=200"}}) {
    SCOPED_TRACE(agent);
    run_json(fmt::format("selfplay {} --agent {} --games 1 --max-plies 40 --seed 1", game, agent));
    const json played = exported("--with-search").at(0);
    int variations = 0;
    for (std::size_t ply = 0; ply < played["moves"].size(); ++ply) {
      if (const json& pv = played["pvs"][ply]; pv.is_string()) {
        const std::string moves = pv;
        EXPECT_THAT(moves, testing::StartsWith(played["moves"][ply].get<std::string>() + ' '));
        EXPECT_EQ(
            run(fmt::format("show {} --moves \"{} {}\"", game, first_moves(played, ply), moves))
                .status,
            0);
        ++variations;
      }
    }
    EXPECT_GT(variations, 4);
  }
}

TEST_F(Variations, PgnHasTheEnginesOwnScoreUnclamped) {
  run_json(fmt::format("tournament othello --agent {} {} --games 2 --max-plies 12 --seed 1",
                       mock("crushing"), mock("mated")));
  const std::string pgn = run("export --format pgn --with-search").out;
  EXPECT_TRUE(std::regex_search(pgn, std::regex(R"(\{\+31\.25/7 \d\.\d{3}s\})"))) << pgn;
  EXPECT_TRUE(std::regex_search(pgn, std::regex(R"(\{-M6/9 \d\.\d{3}s\})"))) << pgn;
  EXPECT_THAT(exported("--with-search")[0]["own_scores"],
              testing::IsSupersetOf({"cp 3125", "mate -3"}));
}

TEST_F(SuiteOfPositions, MarksEachKindOfAnswer) {
  // The only mate in two begins with h4e4.
  const char* const position = "4krb2/4a4/4b1C2/9/1R7/7C1/9/5A3/9/2BK5 w - -";
  write_bytes("suite.epd", fmt::format("{0} bm h4e4; id \"a\";\n{0} bm h4h5;\n{0} am h4e4;\n"
                                       "{0} am b5a5;\n{0} dm 2;\n{0}\n",
                                       position));
  for (const char* agent :
       {"alphabeta:depth=5", "xboard:cmd=sjaakii,depth=6", "uci:cmd=fairy-stockfish,depth=12"}) {
    const json result = run_json(fmt::format("analyse xiangqi --file suite.epd --agent {}", agent));
    EXPECT_EQ(column(result["problems"], "solved"),
              json({true, false, false, true, true, nullptr}));
    EXPECT_EQ(column(result["problems"], "avoided"),
              json({nullptr, nullptr, false, true, nullptr, nullptr}));
    EXPECT_EQ(result["solved"], 3);
    EXPECT_EQ(result["total"], 5);
    EXPECT_EQ(result["problems"][0]["id"], "a");
  }
}

TEST_F(SuiteOfPositions, AllAnswersOfAFileHaveTheSameCoordinates) {
  // The first answer is legal with ranks from 0 too, and the second only with ranks from 1.
  write_bytes(
      "suite.epd",
      "3k5/9/9/9/9/9/9/C8/R8/4K4 w - - bm a2d2;\n5k3/9/6R2/9/9/9/9/9/9/4K4 w - - bm g8f8; dm 1;\n");
  const Reply reply = run("analyse xiangqi --file suite.epd --agent alphabeta:depth=2");
  EXPECT_THAT(reply.out, testing::AllOf(HasSubstr("1  a1d1"), HasSubstr("2  g7f7")));
  EXPECT_THAT(reply.err, HasSubstr("warning"));
  // Any mate in one will do for the second.
  EXPECT_EQ(
      run_json(
          "analyse xiangqi --file suite.epd --agent alphabeta:depth=2")["problems"][1]["solved"],
      true);
}

TEST_F(SuiteOfPositions, ASolutionCountsFromTheLastChangeOfMind) {
  write_bytes(
      "suite.obf",
      "---------------------------OX------XO--------------------------- X; D3:+2; F5:+0;\n");
  const json problem =
      run_json("analyse othello --file suite.obf --agent " + mock("wavering"))["problems"][0];
  EXPECT_EQ(problem["solved"], true);
  EXPECT_EQ(problem["solved_depth"], 3);
  EXPECT_EQ(problem["depth"], 4);
}

TEST_F(SuiteOfPositions, AFaultCostsOnlyItsProblem) {
  write_bytes("suite.epd", "startpos bm d3;\nstartpos bm d3;\n");
  const json result = run_json("analyse othello --file suite.epd --agent " + mock("crash"));
  EXPECT_EQ(column(result["problems"], "solved"), json({false, true}));
  EXPECT_THAT(result["problems"][0]["fault"].get<std::string>(), HasSubstr("status 3"));
}

}  // namespace
}  // namespace ludolab::test
