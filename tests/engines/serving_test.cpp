#include <fmt/format.h>
#include <gmock/gmock.h>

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
