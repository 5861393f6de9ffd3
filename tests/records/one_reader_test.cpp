#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/core/games/xiangqi/written_moves.hpp"
#include "ludolab/records/given_line.hpp"
#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class OneReader : public testing::Test {
 protected:
  /// Returns the position after the opening that a book gives.
  static std::string position_from_book(const std::string& game, const std::string& path) {
    run_json(
        fmt::format("selfplay {} --agent random --games 1 --seed 1 --book \"{}\"", game, path));
    const json played = exported().at(0);
    const LoadedGame loaded = load(game);
    std::vector<std::string> moves = played["moves"];
    moves.resize(played["opening_plies"]);
    const json& start = played["start_position"];
    return loaded.rules->position_text(line_of(loaded,
                                               start.is_null() ? "" : start.get<std::string>(),
                                               fmt::to_string(fmt::join(moves, " ")))
                                           .state());
  }

  /// Checks that a text gives the position as a flag, a book, a problem and a record.
  static void expect_everywhere(const std::string& game, const std::string& text,
                                const std::string& position) {
    SCOPED_TRACE(text);
    write_bytes("text", text);
    const LoadedGame loaded = load(game);
    const Line line =
        records::read_given_line(registry().record_binding(loaded), {}, text, false).line;
    EXPECT_EQ(loaded.rules->position_text(line.state()), position);
    EXPECT_EQ(position_from_book(game, "text"), position);
    const json solved = run_json(fmt::format("solve {} --file text --within 1 --hash 1", game));
    EXPECT_EQ(column(solved["problems"], "position"), json::array({position}));
    const json imported = run_json(fmt::format("import {} text", game));
    EXPECT_EQ(exported("--run " + imported["run"].dump()).at(0)["final_position"], position);
  }

  static std::string after(const std::string& game, std::string_view position,
                           std::string_view moves) {
    const LoadedGame loaded = load(game);
    return loaded.rules->position_text(line_of(loaded, position, moves).state());
  }

 private:
  ScratchFolder folder_;
};

TEST_F(OneReader, TakesOthelloInEveryCommand) {
  const std::string board = after("othello", "", "f5");
  for (const std::string& text : std::vector<std::string>{
           "f5d6c3d3", "1. F5 D6 2. C3! D3 *", "1.f5d62.c3d3", "f5,d6,c3,d3 Tiger (an opening)",
           "f5;d6;c3;d3", "startpos moves f5 d6 c3 d3", "1. f5 {good} d6 (1... f6) 2. c3 d3",
           board + ";d6c3d3", "'" + board + " moves d6 c3 d3", board + " d6c3d3 # a comment",
           "position fen 8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1 moves d6 c3 d3",
           after("othello", "", "f5 d6 c3 d3") + "; C4:+0;", "(;GM[2];B[f5];W[d6];B[c3];W[d3])",
           "[Event \"a\"]\n\n1. f5 d6\n2. c3 d3 *\n"}) {
    expect_everywhere("othello", text, after("othello", "", "f5 d6 c3 d3"));
  }
  expect_everywhere("othello", "d3 c3 b3 b2 f5 a3 a1 c1 e3",
                    after("othello", "", "d3 c3 b3 b2 f5 a3 a1 c1 pass e3"));
}

TEST_F(OneReader, TakesXiangqiInEveryCommand) {
  const std::string position = after("xiangqi", "", "h2e2 h9g7 h0g2");
  const std::string board = position.substr(0, position.find(' '));
  for (const std::string& text : std::vector<std::string>{
           "h2e2h9g7h0g2", "H2-E2H9-G7H0-G2", "h3e3h10g8h1g3", "1. Che3 Nhg8 2. Nhg3",
           "炮二平五马8进7马二进三", "１．炮二平五　马８进７　２．马二进三", "C2=5H8+7H2+3",
           "position startpos moves h3e3 h10g8 h1g3",
           "fen " + after("xiangqi", "", "h2e2") + " moves h9g7 h0g2",
           board + R"( b - - id "a; #1 (;b"; fmvn 2; hmvc 3;)", position + " ;D1 36 ;D2 1200",
           "[Event \"a\"]\n\n1. H2-E2 H9-G7\n2. H0-G2 *",
           "[DhtmlXQ][DhtmlXQ_movelist]774770627967[/DhtmlXQ_movelist][/DhtmlXQ]"}) {
    expect_everywhere("xiangqi", text, position);
  }
}

TEST_F(OneReader, ReadsAnyLineWithoutSpacesAndWithRanksFromOne) {
  const LoadedGame game = load("xiangqi");
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    Line line(*game.rules);
    while (line.moves().size() < 300 && line.to_move() != kNobody) {
      line.play(game.rules->draw_move(line.state(), random));
    }
    const std::string joined = fmt::to_string(fmt::join(move_texts(*game.rules, line.moves()), ""));
    for (const std::string& text : {joined, xiangqi::with_ranks_shifted(joined, 1)}) {
      EXPECT_EQ(
          records::read_given_line(registry().record_binding(game), {}, text, false).line.moves(),
          line.moves())
          << text;
    }
  }
}

TEST_F(OneReader, TakesTheBooksOfOtherPrograms) {
  const auto from_book = [](std::string_view name) {
    return position_from_book("xiangqi", (source_path("tests/data/books") / name).string());
  };
  const std::string board = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/2P6/P3P1P1P/1C5C1/9/RNBAKABNR b";
  EXPECT_EQ(from_book("book.pgn"), after("xiangqi", "", "h2e2 h9g7"));
  EXPECT_EQ(from_book("fen-and-moves.txt"), after("xiangqi", board, "g6g5"));
  EXPECT_EQ(from_book("counters.epd"), board + " - - 100 60");
}

TEST_F(OneReader, KeepsNumberedLinesOfABookApart) {
  write_bytes("book", "1. f5 d6\n2. c4\n");
  EXPECT_EQ(position_from_book("othello", "book"), after("othello", "", "f5 d6"));
}

TEST_F(OneReader, TakesTheOpeningsOfWholeGames) {
  write_bytes("book", "[Event \"a\"]\n1. e6f4e3f6g5d6e7f5c5");
  EXPECT_EQ(position_from_book("othello", "book"), after("othello", "", "e6 f4 e3 f6 g5 d6 e7 f5"));
  EXPECT_THAT(run("selfplay othello --agent random --games 1 --seed 1 --book book").err,
              HasSubstr("first 8 plies"));
  write_bytes("book", "[Event \"a\"]\n1. f5\n\n[Event \"b\"]\n1. f5 a1");
  EXPECT_THAT(run("selfplay othello --book book").err, HasSubstr("line 5: move 2, 'a1'"));
}

TEST_F(OneReader, ComparesTheAnswersOfEpd) {
  write_bytes("set.epd", fmt::format("{0} bm g7f7;\n{0} bm Rf8#; dm 1; id \"from one\";\n{0} am "
                                     "g7f7; dm 1;\n{0} bm g7a7; dm 1;\n",
                                     "5k3/9/6R2/9/9/9/9/9/9/4K4 w - -"));
  const json problems =
      run_json("solve xiangqi --file set.epd --within 1 --all --hash 1")["problems"];
  EXPECT_EQ(column(problems, "agrees"), json({true, true, false, false}));
  EXPECT_EQ(problems[1]["id"], "from one");
}

TEST_F(OneReader, TakesAGameWithItsSolutionForAProblem) {
  write_bytes("mate.pgn", "[FEN \"5k3/9/6R2/9/9/9/9/9/9/4K4 w\"]\n1. g7f7 1-0");
  EXPECT_EQ(run_json("solve xiangqi --file mate.pgn --within 1 --hash 1")["problems"][0]["moves"],
            1);
}

TEST_F(OneReader, TakesACellOfExportedPositions) {
  run_json("selfplay othello --agent random --games 1 --seed 1");
  const std::string table = run("export --format positions").out;
  const std::string cell(split(split(table, '\n')[1], ',')[4]);
  ASSERT_EQ(cell.front(), '\'');
  EXPECT_EQ(run_json(fmt::format("show othello --position \"{}\"", cell))["position"],
            cell.substr(1));
}

TEST_F(OneReader, StillRefusesMistakesInFlags) {
  const std::string board = "3k5/9/9/9/9/9/9/9/9/R3K4";
  for (const auto& [flags, words] : std::vector<std::pair<std::string, std::string>>{
           {"othello --moves \"f5 banana\"", "'banana'"},
           {"othello --moves \"[Result f5d6\"", "not closed"},
           {"othello --moves 12", "'12'"},
           {"othello --moves \"f5 {open\"", "not closed"},
           {"othello --position f5", "not a position"},
           {"xiangqi --position \"" + board + " black\"", "the side to move"},
           {"xiangqi --position \"" + board + " w - - x 1\"", "quiet plies"},
           {"xiangqi --moves \"h2e2 马八进十\"", "not legal"}}) {
    const Reply reply = run("show " + flags);
    EXPECT_EQ(reply.status, 2) << flags;
    EXPECT_THAT(reply.err, HasSubstr(words));
  }
}

TEST_F(OneReader, TakesAClockOfOnlyAnIncrementOrNone) {
  for (const char* rest : {"random --tc 0+0.1 --margin 10s", "random --tc inf",
                           "random:tc=0+0.1 --tc inf --margin 10s"}) {
    run_json(fmt::format("tournament othello --games 2 --seed 1 --agent greedy {}", rest));
    EXPECT_EQ(column(exported(), "forfeit"), json({nullptr, nullptr})) << rest;
  }
}

}  // namespace
}  // namespace ludolab::test
