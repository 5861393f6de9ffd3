#include <sstream>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/engines/byo_yomi_clock.hpp"
#include "ludolab/engines/server.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

std::string answer(const std::string& flags, const std::string& commands) {
  return run("engine " + flags + " --seed 1", registry(), commands).out;
}

class OverAProtocol : public testing::TestWithParam<std::pair<std::string, std::string>> {
  ScratchFolder folder_;
};

TEST_P(OverAProtocol, AnAgentPlaysTheSameGames) {
  const auto& [protocol, game] = GetParam();
  const auto moves_of = [game = game](const std::string& agent) {
    run_json(fmt::format("tournament {} --agent \"{}\" random --games 4 --seed 1 --max-plies 150",
                         game, agent));
    return column(exported(), "moves");
  };
  EXPECT_EQ(
      moves_of(fmt::format("{0}:cmd='{1}' engine '{2}' --protocol {0} --seed 1 --agent "
                           "expectimax:depth=2{3}",
                           protocol, LUDOLAB_PROGRAM, game, protocol == "gtp" ? "" : ",depth=2")),
      moves_of("expectimax:depth=2"));
}

INSTANTIATE_TEST_SUITE_P(, OverAProtocol,
                         testing::ValuesIn(std::vector<std::pair<std::string, std::string>>{
                             {"uci", "xiangqi"},
                             {"ucci", "xiangqi"},
                             {"xboard", "xiangqi"},
                             {"gtp", "othello"},
                             {"nboard", "othello"},
                             {"ugi", "othello"},
                             {"ugi", "tab:pool=true"},
                             {"ugi", "chinese-checkers:players=3"}}),
                         [](const auto& test) {
                           return identifier(test.param.first + '_' + test.param.second);
                         });

TEST(Serving, AnswersIsreadyAndStopWhileItThinks) {
  for (const char* go : {"go infinite", "go movetime 36000000"}) {
    EXPECT_THAT(answer("xiangqi --protocol uci",
                       fmt::format("position startpos moves h2e2\n{}\nisready\nstop\n", go)),
                ContainsRegex("readyok\n.*bestmove [a-i][0-9][a-i][0-9]\n$"));
  }
  EXPECT_THAT(answer("xiangqi --protocol xboard", "new\nst 36000\ngo\n?\nping 1\n"),
              ContainsRegex("^move [a-i0-9]{4}\npong 1\n$"));
}

TEST(Serving, GivesNoMoveForAWrongPosition) {
  EXPECT_THAT(answer("xiangqi --protocol xboard", "setboard junk\nsd 1\ngo\n"),
              testing::MatchesRegex("Error [^\n]*\n"));
  EXPECT_THAT(answer("xiangqi --protocol uci", "position startpos moves h2h9 a0a9\ngo depth 1\n"),
              ContainsRegex("^info string error: .*'a0a9'.*\nbestmove \\(none\\)\n$"));
}

TEST(Serving, MovesWhileThereIsALegalMove) {
  constexpr const char* kThrice = "h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9";
  constexpr const char* kOverdue = "3k5/9/9/9/9/9/9/9/9/R3K3R w - - 121 90";
  for (const char* protocol : {"uci", "ucci"}) {
    EXPECT_THAT(
        answer(fmt::format("xiangqi --protocol {} --agent random", protocol),
               fmt::format("position startpos moves {0}\ngo\nposition startpos moves {0} c3c4\ngo\n"
                           "position fen {1} moves a0a1 d9d8\ngo\n",
                           kThrice, kOverdue)),
        testing::MatchesRegex("(bestmove [a-i][0-9][a-i][0-9]\n){3}(bye\n)?"));
  }
  EXPECT_THAT(
      answer("xiangqi --protocol uci", fmt::format("position fen {}\ngo depth 4\n", kOverdue)),
      HasSubstr("score mate"));
  std::string moves = kThrice;
  std::ranges::replace(moves, ' ', '\n');
  EXPECT_THAT(
      answer("xiangqi --protocol xboard", fmt::format("new\nforce\n{}\nsd 1\ngo\nping 1\n", moves)),
      testing::MatchesRegex("move [a-i0-9]{4}\npong 1\n"));
}

TEST(Serving, TakesAPositionWithEitherOfItsKeywords) {
  for (const char* keywords : {"fen", "position"}) {
    EXPECT_THAT(answer("xiangqi --protocol uci",
                       fmt::format("{} 2b1k4/9/4R4/9/9/9/9/9/5R3/3K5 b\ngo depth 1\n", keywords)),
                testing::AllOf(HasSubstr("bestmove c9e7"), testing::Not(HasSubstr("error"))));
  }
}

TEST(Serving, NoCommandHoldsUpAStop) {
  EXPECT_THAT(answer("xiangqi --protocol xboard", "new\nst 36000\ngo\nfly\n?\n"),
              ContainsRegex("unknown command.*move "));
  EXPECT_THAT(answer("xiangqi --protocol uci",
                     "go depth 99\nposition junk\ngo\nstartpos\ngo perft 5\nstop\n"),
              ContainsRegex("bestmove [a-i0-9]{4}\nbestmove .none.\n"));
  EXPECT_THAT(
      answer("xiangqi --protocol uci",
             "go depth 99\nucinewgame\nsetoption name hash value 2\ngo depth 99\nisready\nstop\n"),
      ContainsRegex("readyok\n.*bestmove .*bestmove "));
  for (const char* command : {"hint 1", "go"}) {
    EXPECT_THAT(
        answer("othello --protocol nboard",
               fmt::format("set depth 60\n{0}\nset game (;GM[Othello];)\n{0}\nping 1\n", command)),
        testing::AllOf(testing::EndsWith("pong 1\n"), testing::Not(HasSubstr("==="))));
  }
}

TEST(Serving, AScriptsSearchesAreCompletedInOrder) {
  EXPECT_THAT(
      answer("xiangqi --protocol uci",
             "go depth 5 searchmoves a0a1\nucinewgame\ngo depth 99 searchmoves i0i1\nquit\n"),
      ContainsRegex("depth 5 [^\n]*\nbestmove a0a1\n.*bestmove i0i1"));
}

TEST(Serving, UndoTakesBackOneCommandWithItsPass) {
  // After these moves Black must pass.
  const std::string before =
      "play b d3\nplay w c3\nplay b b3\nplay w b2\nplay b f5\nplay w a3\nplay b a1\n";
  const auto board_after = [&](const char* commands) {
    const std::string out = answer("othello --protocol gtp", before + commands + "showboard\n");
    EXPECT_THAT(out, testing::Not(HasSubstr("?")));
    return out.substr(out.rfind("= "));
  };
  EXPECT_EQ(board_after("play w c1\nplay w e3\nundo\nundo\nplay w c1\n"),
            board_after("play w c1\n"));
  EXPECT_EQ(board_after("play w c1\nplay b pass\ngenmove w\nundo\nundo\nundo\n"), board_after(""));
}

TEST(Serving, ByoYomiFollowsTheMainTime) {
  using namespace std::chrono_literals;
  engines::ByoYomiClock clock(10s, 6s, 3);
  const auto after = [&](Seconds spent) {
    clock.end_move(spent);
    return std::pair(clock.for_search().left().count(), clock.for_search().moves_to_go());
  };
  EXPECT_EQ(after(7s), std::pair(3.0 + 2, 0));
  EXPECT_EQ(after(4s), std::pair(5.0, 2));
  EXPECT_EQ(after(1s), std::pair(4.0, 1));
  EXPECT_EQ(after(1s), std::pair(6.0, 3));
}

/// Returns the clock that the agent sees at each of its moves.
std::vector<Seconds> clocks_seen(std::string_view game_name, std::string_view protocol,
                                 const std::string& commands) {
  struct Watcher final : Agent {
    Watcher(const AnyGame& rules, std::vector<Seconds>& clocks) : game(rules), seen(clocks) {}
    void reset() override {}
    Choice<AnyMove> choose(const Turn<AnyGame>& turn) override {
      seen.push_back(turn.limits.clocks.at(0).left());
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      return {game.legal_moves(turn.state).front()};
    }
    const AnyGame& game;
    std::vector<Seconds>& seen;
  };
  const LoadedGame game = registry().load_game(game_name);
  const engines::RegisteredProtocol& spoken = *registry().find_protocol(protocol);
  std::vector<Seconds> seen;
  const auto make_player = [&](const auto& /*settings*/) {
    return Player{.make_agent = [&] { return std::make_unique<Watcher>(*game.rules, seen); }};
  };
  std::istringstream in(commands);
  std::ostringstream out;
  engines::Server server(
      {.game = registry().engine_binding(game, spoken), .make_player = make_player}, in, out);
  spoken.serve(server);
  return seen;
}

TEST(Serving, KeepsItsOwnClockUntilANewGame) {
  const auto runs_down =
      testing::ElementsAre(Seconds(120), testing::Lt(Seconds(120)), Seconds(120));
  EXPECT_THAT(
      clocks_seen("othello", "gtp",
                  "time_settings 120 0 0\ngenmove b\nundo\ngenmove b\nclear_board\ngenmove b\n"),
      runs_down);
  EXPECT_THAT(clocks_seen("xiangqi", "xboard", "level 0 2 0\nnew\ngo\ngo\nplayother\nnew\ngo\n"),
              runs_down);
}

TEST(Serving, ReadsGgfsClocks) {
  EXPECT_THAT(clocks_seen("othello", "nboard",
                          "set game (;GM[Othello]TI[1.01:00:05/0:02]B[F5//4.5]W[D6];)\ngo\n"),
              testing::ElementsAre(Seconds(25 * 3600 + 5 + 2 - 4.5)));
}

TEST(Serving, KeepsToTheMovesThatAreAllowed) {
  EXPECT_THAT(answer("xiangqi --protocol uci", "go searchmoves a0a1 depth 2\n"),
              HasSubstr("bestmove a0a1"));
  EXPECT_THAT(
      answer("xiangqi --protocol ucci",
             "position fen 5k3/9/6R2/9/9/9/9/9/9/4K4 w\nbanmoves g7f7 g7g8\ngo depth 2\n"),
      testing::AllOf(HasSubstr("bestmove"), testing::Not(ContainsRegex("bestmove g7(f7|g8)"))));
}

TEST(Serving, AnnouncesAMate) {
  const std::vector<std::string> problem = data_rows("xiangqi-mates.tsv").front();
  EXPECT_THAT(
      answer("xiangqi --protocol uci", fmt::format("position fen {}\ngo depth 8\n", problem[0])),
      testing::AllOf(HasSubstr("score mate " + problem[1]), HasSubstr("bestmove " + problem[2])));
}

TEST(Serving, HonoursOrReportsEveryWordOfGo) {
  EXPECT_THAT(
      answer("xiangqi --protocol uci", "position startpos\ngo perft 2\n"),
      testing::AllOf(HasSubstr("Nodes searched: 1920"), testing::Not(HasSubstr("bestmove"))));
  EXPECT_THAT(answer("xiangqi --protocol uci", "go plies 3 nodes 9\n"),
              ContainsRegex("go has no 'plies'.*bestmove"));
  EXPECT_THAT(answer("xiangqi --protocol uci --agent mcts:playouts=9", "go depth 3\n"),
              HasSubstr("takes no 'depth'"));
}

TEST(Serving, AnswersUgiQueries) {
  EXPECT_EQ(answer("othello --protocol ugi",
                   "position startpos moves f5\nquery p1turn\nquery gameover\nquery result\n"
                   "position startpos moves e6 f4 e3 f6 g5 d6 e7 f5 c5\nquery result\n"),
            "response false\nresponse false\nresponse none\nresponse p1win\n");
  EXPECT_EQ(answer("tab --protocol ugi", "position startpos\nquery turn\n"), "response chance\n");
}

TEST(Serving, ReadsNboardsGames) {
  // After these moves Black must pass.
  EXPECT_THAT(answer("othello --protocol nboard",
                     "set depth 1\nset game 1 "
                     "(;GM[Othello]PB[a\\]b]B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1];)\ngo\n"),
              HasSubstr("=== PA"));
  EXPECT_THAT(answer("othello --protocol nboard", "set game (;GM[Othello]B[F5\n"),
              HasSubstr("'B[F5' has no closing bracket"));
}

TEST(Serving, FollowsGtpsResponseFormat) {
  EXPECT_EQ(answer("othello --protocol gtp",
                   "1 boardsize 8\n2 boardsize 19\nplay black F5 # a comment\nplay black d6\n"
                   "known_command undo\nfly\n"),
            "=1 \n\n?2 unacceptable size\n\n= \n\n? illegal move\n\n= true\n\n"
            "? unknown command\n\n");
}

}  // namespace
}  // namespace ludolab::test
