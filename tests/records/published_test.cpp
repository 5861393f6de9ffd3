#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/records/given_line.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class Published : public testing::Test {
 protected:
  static std::string sample(std::string_view name) {
    return bytes_of(source_path("tests/data/records") / name);
  }

  /// Imports into a fresh log, and returns what the command said on stderr.
  static std::string import_anew(std::string_view game, std::string_view bytes, int status = 0) {
    std::filesystem::remove("ludolab.db");
    write_bytes("games", bytes);
    const Reply reply = run(fmt::format("import {} games", game));
    EXPECT_EQ(reply.status, status) << reply.err << bytes;
    return reply.err;
  }

  /// Returns each game as "MOVES|NAMES|WINNERS", with `?` for no result.
  static std::vector<std::string> games_of(std::string_view game, std::string_view bytes) {
    EXPECT_THAT(import_anew(game, bytes), testing::Not(HasSubstr("skipped")));
    std::vector<std::string> games;
    for (const json& record : exported()) {
      const std::vector<std::string> names = record["agents"];
      games.push_back(
          fmt::format("{}|{}|{}", fmt::join(record["moves"].get<std::vector<std::string>>(), " "),
                      names[0] == "seat 0" ? "" : fmt::to_string(fmt::join(names, ",")),
                      record["reason"] == "unfinished" ? "?" : record["winners"].dump()));
    }
    return games;
  }

  static std::string export_as(std::string_view format) {
    return run(fmt::format("export --format {}", format)).out;
  }

 private:
  ScratchFolder folder_;
};

TEST_F(Published, EdaxsUnfinishedGames) {
  EXPECT_THAT(games_of("othello", "(;GM[othello]PC[Edax]RE[-127.000]B[F5]W[D6];)"),
              ElementsAre("f5 d6||?"));
  EXPECT_THAT(games_of("othello",
                       "(;FF[4]GM[2]PB[]PW[]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[Void]B[f5];W[d6];)"),
              ElementsAre("f5 d6||?"));
}

TEST_F(Published, TheRanksOfAShortGameCountAsInTheRestOfItsFile) {
  EXPECT_THAT(games_of("xiangqi", "Cb5 Cb6\nChe3 Hg8\n"),
              ElementsAre("b2b4 b7b5||?", "h2e2 h9g7||?"));
  EXPECT_THAT(games_of("xiangqi", "Cb5 Cb6\nChe2 Hg7\n"),
              ElementsAre("b2b5 b7b6||?", "h2e2 h9g7||?"));
  write_bytes("book.txt", "Cb5 Cb6\nChe3 Hg8\n");
  EXPECT_THAT(run("selfplay xiangqi --agent random --games 1 --seed 1 --book book.txt").err,
              HasSubstr("ranks are counted the other way"));
  EXPECT_EQ(exported()[0]["moves"][0], "b2b4");
}

TEST_F(Published, AGamesFirstTagsAreNotGivenToThePreviousGame) {
  EXPECT_THAT(
      games_of("xiangqi",
               "红方: 甲\n黑方: 乙\n1. 兵七进一\n\n结果: 黑胜\n红方: 丙\n黑方: 丁\n1. 炮二平五\n\n"
               "日期: 2020\n"),
      ElementsAre("c3c4|甲,乙|?", "h2e2|丙,丁|[1]"));
  EXPECT_EQ(exported()[1]["tags"], json({{"Date", "2020"}}));
  import_anew("othello",
              "[White \"A\"]\n[Result \"1-0\"]\n\n[Site \"S\"]\n\n[Event \"E\"]\n[White \"C\"]\n");
  EXPECT_EQ(column(exported(), "tags"), json::array({{{"Site", "S"}}, {{"Event", "E"}}}));
}

TEST_F(Published, TheBoardOverridesAResultThatNothingExplains) {
  const std::string wipe_out = "B[E6]W[F4]B[E3]W[F6]B[G5]W[D6]B[E7]W[F5]B[C5];)";
  for (const char* properties : {"KM[1]RE[-2]", "RE[-64:r]"}) {
    EXPECT_THAT(import_anew("othello", fmt::format("(;GM[Othello]{}{}", properties, wipe_out)),
                HasSubstr("contradicts"));
    EXPECT_EQ(exported()[0]["winners"], json::array({0}));
  }
  import_anew("othello", "(;GM[Othello]KM[64.5]" + wipe_out);
  EXPECT_THAT(export_as("sgf"), HasSubstr("RE[W+0.5]"));
}

TEST_F(Published, NoPositionIsLabelledByAKomiOrAClock) {
  run_json("selfplay othello --agent random --games 20 --seed 1");
  import_anew("othello",
              sample("komi.ggf") + "(;GM[Othello]RE[-64:t]B[E6]W[F4];)" + export_as("ggf"));
  EXPECT_EQ(exported()[1]["forfeit"], 0);
  EXPECT_THAT(export_as("positions"), HasSubstr(",f5,,,0,,,"));
  EXPECT_EQ(run_json("tune othello --run 1 --out w.toml --test-games 0")["skipped_games"], 2);
}

TEST_F(Published, OtherShapesOfTablesAndJson) {
  EXPECT_THAT(
      games_of("othello", "game,blackID,whiteID,result,winner,moves\ng1,Fox,Owl,1-0,black,f5d6\n"),
      ElementsAre("f5 d6|Fox,Owl|[0]"));
  EXPECT_THAT(import_anew("xiangqi", "gameID,turn,side,move\n1,1,red,C2.5\n", 2),
              HasSubstr("a row for each move"));
  for (const char* array : {R"(["f5d6c3", "f5 f6"])", R"([["f5", "d6", "c3"], ["f5", "f6"]])"}) {
    EXPECT_THAT(games_of("othello", array), ElementsAre("f5 d6 c3||?", "f5 f6||?"));
  }
  EXPECT_THAT(games_of("othello", R"(["f5", "d6"])"), ElementsAre("f5 d6||?"));
  EXPECT_THAT(import_anew("othello", R"({"event": "E", "games": [{"moves": "f5", "scores": [40, 24],
                                         "black": {"name": "Fox", "elo": 9}}]})"),
              HasSubstr("left out"));
  EXPECT_EQ(exported()[0]["agents"][0], "Fox");
  EXPECT_EQ(exported()[0]["tags"], json({{"black_elo", "9"}, {"scores", "[40,24]"}}));
}

TEST_F(Published, AFlagTakesWhatAFileMayHave) {
  const auto plies_in = [](const char* game, const std::string& text) {
    const LoadedGame loaded = load(game);
    return records::read_given_line(registry().record_binding(loaded), {}, text, false)
        .line.moves()
        .size();
  };
  EXPECT_EQ(plies_in("xiangqi", sample("marks.wxf")), 8);
  EXPECT_EQ(plies_in("xiangqi", sample("footer.txt")), 4);
  EXPECT_EQ(plies_in("xiangqi", "\xef\xbb\xbf[Event \"E\"]\n\n1. h2e2 h9g7"), 2);
  EXPECT_EQ(plies_in("xiangqi", "startpos moves h2e2 {good} h9g7 (h7e7) h0g2"), 3);
  EXPECT_EQ(plies_in("othello", "f5 d6 ; good\nc3 d3 # usual\nc4"), 5);
  EXPECT_THROW(plies_in("othello", "f5 d6 33"), InputError);
}

TEST_F(Published, ABookMayListWholeGamesButNoMistypedLine) {
  const auto warning_of = [](const std::string& book) {
    write_bytes("book.txt", book);
    return run("selfplay othello --agent random --games 1 --seed 1 --book book.txt").err;
  };
  EXPECT_THAT(warning_of(sample("wipe-out.txt") + sample("wipe-out.txt")),
              HasSubstr("first 8 plies"));
  EXPECT_THAT(warning_of("fs d6\nf5 f6\n"), HasSubstr("'fs'"));
  EXPECT_THAT(warning_of("1. f5 d6\n2. c4 e3\n"), HasSubstr("numbered lines"));
}

TEST_F(Published, ATableOfProblemsMayHaveMovesAndBestMoves) {
  write_bytes("problems.csv",
              "fen,moves,bm\n5k3/9/6R2/9/9/9/9/9/9/4K4 w,帅五进一 将6进1,\n"
              "5k3/9/6R2/9/9/9/9/9/9/4K4 w,,e0e1\n");
  const Reply reply = run("solve xiangqi --file problems.csv --within 1 --hash 1");
  EXPECT_EQ(reply.status, 0) << reply.err;
  EXPECT_THAT(reply.out, HasSubstr("1 agree"));
}

TEST_F(Published, EdaxsForms) {
  const std::string after_f5 = run_json("show othello --moves f5")["position"];
  EXPECT_THAT(games_of("othello", sample("edax-line.txt")), ElementsAre("d6 c3 d3 c4||?"));
  EXPECT_EQ(exported()[0]["start_position"], after_f5);
  EXPECT_THAT(games_of("othello", sample("edax-fen.pgn")), ElementsAre("d6 c3|Fox,Owl|?"));
  EXPECT_EQ(exported()[0]["start_position"], after_f5);
  EXPECT_THAT(import_anew("othello", after_f5 + ";d6a1", 2), HasSubstr("move 2, 'a1'"));
  // Edax may write a game's date twice.
  EXPECT_THAT(
      games_of("othello", "[Event \"?\"]\n[Date \"2020.??.??\"]\n[Date \"2020.0.0\"]\n1. f5"),
      ElementsAre("f5||?"));
}

TEST_F(Published, PgnOfTagsAlone) {
  EXPECT_THAT(games_of("xiangqi", sample("tags-only.pgn")),
              ElementsAre("|Fox,Owl|[0]", "|Owl,Fox|[1]", "|Fox,Owl|[]"));
  EXPECT_THAT(
      games_of(
          "xiangqi",
          R"([Round "1"][Red "a"][Black "b"][Result "1-0"][Round "2"][Red "b"][Black "a"][Result "1-0"])"),
      ElementsAre("|a,b|[0]", "|b,a|[0]"));
  EXPECT_EQ(column(column(exported(), "tags"), "Round"), json({"1", "2"}));
}

TEST_F(Published, KomiDecidesInEveryFormat) {
  import_anew("othello", sample("komi.ggf"));
  EXPECT_THAT(export_as("ggf"), HasSubstr("RE[-2]"));
  for (const char* format : {"sgf", "pgn", "csv", "jsonl", "ggf"}) {
    import_anew("othello", export_as(format));
    EXPECT_EQ(exported()[0]["winners"], json({1})) << format;
    EXPECT_EQ(exported()[0]["reason"], "komi") << format;
  }
  std::string without_result = sample("komi.ggf");
  import_anew("othello", without_result.erase(without_result.find("RE["), 9));
  EXPECT_EQ(exported()[0]["winners"], json({1}));
}

TEST_F(Published, OtherTypesOfGgsAreReadOrNamed) {
  EXPECT_THAT(games_of("othello", "2 (;GM[Othello]TY[s8r4]B[f5];)(;GM[Othello]TY[s8r4]B[c4];)"),
              ElementsAre("f5||?", "c4||?"));
  for (const auto& [type, words] :
       {std::pair("8a", "anti"), {"s10r20", "10 by 10"}, {"88", "octagon"}}) {
    EXPECT_THAT(import_anew("othello", fmt::format("(;GM[Othello]TY[{}]B[f5];)", type), 2),
                HasSubstr(words));
  }
}

TEST_F(Published, SgfHasItsOwnEncodingAndColours) {
  EXPECT_THAT(games_of("othello", sample("shift-jis.sgf")), ElementsAre("f5 d6|黒表,白猫|[0]"));
  EXPECT_THAT(games_of("othello", "(;GM[2]CA[Shift_JIS]PB[a\\]b]PW[c];B[f5])"),
              ElementsAre("f5|a]b,c|?"));
  EXPECT_THAT(import_anew("othello", sample("wrong-colour.sgf"), 2),
              HasSubstr("move 2, 'd6', is given to the side that is not to move"));
  // Black must pass after these, so only White may play e3.
  const std::string stuck = "(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1]";
  import_anew("othello", stuck + ";W[e3])");
  import_anew("othello", stuck + ";B[e3])", 2);
  EXPECT_THAT(games_of("othello", "(;GM[2]PL[W];W[e3])"), ElementsAre("e3||?"));
}

TEST_F(Published, TablesOfDataSets) {
  EXPECT_THAT(games_of("othello", sample("winner.csv")),
              ElementsAre("f5 d6 c3 d3 c4|Fox,Owl|[0]", "f5 f6 e6 f4|Fox,Owl|[1]"));
  EXPECT_THAT(games_of("othello", sample("site.csv")),
              ElementsAre("f5 d6 c3 d3 c4||[0]", "f5 f6 e6 f4||[1]"));
  EXPECT_EQ(exported()[1]["tags"], json({{"eOthello_game_id", "700002"}}));
  EXPECT_THAT(games_of("xiangqi",
                       "Red Player;Black Player;Winner;Line\n"
                       "a;b;b;h2e2h9g7\na;b;Red;1. C2=5 {good} H8+7\na;b;draw;h3e3 h10g8\n"),
              ElementsAre("h2e2 h9g7|a,b|[1]", "h2e2 h9g7|a,b|[0]", "h2e2 h9g7|a,b|[]"));
  EXPECT_THAT(import_anew("othello", "id,winner,moves\n7,−1,f5\nTotal,0,\n"),
              HasSubstr("line 3: it has no moves"));
  EXPECT_EQ(column(exported(), "winners"), json::parse("[[1]]"));
  EXPECT_THAT(games_of("othello", "winner,moves\n1,\"['f5', 'd6']\"\n"), ElementsAre("f5 d6||[0]"));
  EXPECT_THAT(import_anew("othello", "winner,moves\nboth,f5\n"),
              HasSubstr("a result in unknown words"));
  EXPECT_EQ(exported()[0]["tags"], json({{"RecordedResult", "both"}}));
}

TEST_F(Published, RanksCountFromOneInAWholeGameOrNotAtAll) {
  EXPECT_THAT(
      games_of("xiangqi", sample("ranks-from-one.pgn")),
      ElementsAre("h2e2 h9g7 h0g2 i9h9 c3c4|Fox,Owl|[0]", "h2e2 h9g7 h0g2 i9h9|Owl,Fox|[1]"));
  EXPECT_THAT(games_of("xiangqi", "1. Ra2"), ElementsAre("a0a2||?"));
  EXPECT_THAT(games_of("xiangqi", "1. Ra2 Hg8"), ElementsAre("a0a1 h9g7||?"));
  EXPECT_THAT(import_anew("xiangqi", "1. h2e2 h10g8", 2), HasSubstr("move 2, 'h10g8'"));
  EXPECT_THAT(import_anew("xiangqi", "1. h3e3 h10g8 2. h1h3", 2), HasSubstr("'h1h3'"));
}

TEST_F(Published, MarksAndTextRoundTheMoves) {
  EXPECT_THAT(games_of("xiangqi", sample("marks.wxf")),
              ElementsAre("h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 c3c4 b9c7|Fox,Owl|?"));
  EXPECT_THAT(games_of("xiangqi", sample("footer.txt")), ElementsAre("c3c4 g6g5 b0c2 h9g7||?"));
  EXPECT_THAT(
      games_of("xiangqi",
               "红方：甲\n黑方：乙\n结果：红胜\n1. 炮二平五\n\n马８进７\n来源 www.example.org"),
      ElementsAre("h2e2 h9g7|甲,乙|[0]"));
  EXPECT_THAT(games_of("othello", "Games (2020)\n=====\nf5d6\nc4\n-----\nMade by a program\n"),
              ElementsAre("f5 d6||?", "c4||?"));
  EXPECT_THAT(games_of("xiangqi", "1. 炮二平五\n结果：黑胜"), ElementsAre("h2e2||[1]"));
  EXPECT_THAT(games_of("xiangqi", "1. 炮二平五 1-0\n日期：2020"), ElementsAre("h2e2||[0]"));
  import_anew("xiangqi", "1. 炮二平五 马８进７\n\n马二进二", 2);
}

TEST_F(Published, APositionAloneIsAGameWithoutMoves) {
  EXPECT_THAT(games_of("xiangqi", sample("position.fen")), ElementsAre("||?"));
  EXPECT_EQ(exported()[0]["start_position"], trim(sample("position.fen")));
  EXPECT_THAT(games_of("xiangqi", sample("position.fen") + "\n1... h9g7\n2. h0g2"),
              ElementsAre("h9g7 h0g2||?"));
}

TEST_F(Published, DhtmlXq) {
  EXPECT_THAT(games_of("xiangqi", sample("dhtmlxq.ubb") + sample("dhtmlxq.ubb")),
              ElementsAre("h2e2 h9g7|Fox,Owl|?", "h2e2 h9g7|Fox,Owl|?"));
  // Red has a chariot on a0 and the general on e0, and Black the general on d9.
  const std::string pieces = "0999999949" + std::string(30, '9') + "30" + std::string(22, '9');
  const auto page = [&](std::string_view moves) {
    return fmt::format(
        "<p>[DhtmlXQ][DhtmlXQ_binit]{}[/DhtmlXQ_binit][DhtmlXQ_result]红胜[/DhtmlXQ_result]"
        "[DhtmlXQ_place]Here[/DhtmlXQ_place][DhtmlXQ_movelist]{}[/DhtmlXQ_movelist]"
        "[DhtmlXQ_move_0_2_1]0907[/DhtmlXQ_move_0_2_1][/DhtmlXQ]</p>",
        pieces, moves);
  };
  EXPECT_THAT(games_of("xiangqi", page("30310908")), ElementsAre("d9d8 a0a1||[0]"));
  EXPECT_EQ(exported()[0]["start_position"], "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 0 1");
  EXPECT_EQ(exported()[0]["tags"], json({{"Site", "Here"}}));
  EXPECT_THAT(
      games_of("xiangqi", page("") + "var moves = '[DhtmlXQ_movelist]3031[/DhtmlXQ_movelist]';"),
      ElementsAre("d9d8||[0]"));
  EXPECT_THAT(import_anew("xiangqi", page("3031")), HasSubstr("variations are left out"));
  EXPECT_THAT(import_anew("xiangqi", page("303109"), 2), HasSubstr("groups of 4 digits"));
}

/// The moves d9d8, with a comment, and a0a1, with a variation.
std::string xqf_tree(bool is_scrambled) {
  // The keys 1, 2, 3 and 4 in the header stand for these.
  const int from_offset = is_scrambled ? 24 + 190 : 24;
  const int to_offset = is_scrambled ? 32 + 70 : 32;
  const std::size_t comment_offset = is_scrambled ? 1025 : 0;
  const int has_next = is_scrambled ? 0x80 : 0xf0;
  const int has_sibling = is_scrambled ? 0x40 : 0x0f;
  constexpr int kHasComment = 0x20;
  std::string tree;
  const auto add = [&](int from, int to, int flags, std::string_view comment) {
    tree += {static_cast<char>(from + from_offset), static_cast<char>(to + to_offset),
             static_cast<char>(flags), '\0'};
    if (!is_scrambled || !comment.empty()) {
      const std::size_t length = comment.size() + comment_offset;
      tree += {static_cast<char>(length % 256), static_cast<char>(length / 256), '\0', '\0'};
      tree += comment;
    }
  };
  add(0, 0, has_next, "");
  add(39, 38, has_next | kHasComment, "forced");
  add(0, 1, has_sibling, "");
  add(0, 2, 0, "");
  for (std::size_t at = 0; at < tree.size() && is_scrambled; ++at) {
    tree[at] = static_cast<char>(tree[at] + "[(C) Copyright Mr. Dong Shiwei.]"[at % 32]);
  }
  return tree;
}

/// Writes the same game, from a set-up position, in a version of XQF.
std::string xqf_of_version(int version) {
  const bool is_scrambled = version > 10;
  const int piece_key = is_scrambled ? 106 : 0;
  const int rotation = version > 11 ? piece_key + 1 : 0;
  std::string file(1024, '\0');
  file.replace(0, 3, {'X', 'Q', static_cast<char>(version)});
  if (is_scrambled) {
    file[3] = '\xff';
    file.replace(8, 8, "\xff\xff\xff\xff\x01\x02\x03\x04");
  }
  std::vector<int> points(32, 255);
  points[0] = 0;
  points[4] = 40;
  points[20] = 39;
  for (int index = 0; index < 32; ++index) {
    file[16 + index] = static_cast<char>(points[(index + rotation) % 32] + piece_key);
  }
  file[0x33] = 2;
  file[0x40] = 3;
  file.replace(0xd0, 4, "\003Cup");
  file.replace(0x130, 5, "\004\xba\xfa\xc8\xd9");
  file.replace(0x140, 4, "\003Owl");
  return file + xqf_tree(is_scrambled);
}

TEST_F(Published, XqfOfEachVersion) {
  for (const int version : {10, 11, 12, 18}) {
    const std::string file = xqf_of_version(version);
    EXPECT_THAT(games_of("xiangqi", file), ElementsAre("d9d8 a0a1|胡荣,Owl|[1]")) << version;
    EXPECT_EQ(exported()[0]["start_position"], "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 0 1");
    EXPECT_EQ(exported()[0]["tags"], json({{"Event", "Cup"}}));
    EXPECT_THAT(import_anew("xiangqi", file), testing::AllOf(HasSubstr("comments are left out"),
                                                             HasSubstr("variations are left out")));
    EXPECT_THAT(import_anew("xiangqi", file.substr(0, 1040), 2), HasSubstr("cut short"));
  }
  EXPECT_THAT(import_anew("othello", xqf_of_version(10), 2), HasSubstr("xqf is for xiangqi"));
}

TEST_F(Published, AFormatThatIsNotReadIsNamed) {
  using namespace std::string_literals;
  for (const auto& [bytes, name] : std::vector<std::pair<std::string, std::string>>{
           {"\x1f\x8b\x08\0"s, "gzip"},
           {"PK\x03\x04\0"s, "zip"},
           {"CCBridge Record\0"s, "CBR"},
           {"CCBridgeLibrary\0"s, "CBL"},
           {"<?xml version=\"1.0\"?>\n<ChineseChessRecord>", "CBF"}}) {
    EXPECT_THAT(import_anew("xiangqi", bytes, 2), HasSubstr(name));
    EXPECT_THAT(run("selfplay xiangqi --book games").err, HasSubstr(name));
  }
}

TEST_F(Published, JsonInAnyLayout) {
  run_json("tournament othello --agent random greedy --games 4 --seed 1");
  const json whole = run_json("export");
  const std::vector<std::string> games = games_of("othello", export_as("jsonl"));
  ASSERT_EQ(games.size(), 4);
  for (const std::string& text :
       {whole.dump(), whole.dump(2), whole["games"].dump(), whole["games"].dump(0)}) {
    EXPECT_EQ(games_of("othello", text), games);
  }
  EXPECT_THAT(games_of("othello", R"([{"moves": "f5d6", "winners": ["1"], "seed": 7.0},
                                      {"Black": "a", "White": "b", "winner": -1.0, "game_moves": ["f5"]}])"),
              ElementsAre("f5 d6||[1]", "f5|a,b|[1]"));
  EXPECT_THAT(import_anew("othello", R"([{"moves": "f5", "seed": 1.5}])", 2),
              HasSubstr("no whole number"));
  EXPECT_THAT(import_anew("othello", R"([{"moves": "f5"},)"), HasSubstr("cut short"));
}

TEST_F(Published, TagsComeBackFromEachFormatWithAPlace) {
  const json tags = {{"Event", "=Cup \"A\"; 杯"},
                     {"Site", "Here"},
                     {"Date", "2020.01.31"},
                     {"Round", "3"},
                     {"BlackElo", "2400"}};
  const std::string header =
      "[Event \"=Cup \\\"A\\\"; 杯\"]\n[Site \"Here\"]\n[Date \"2020.01.31\"]\n[Round \"3\"]\n";
  import_anew("othello", header + "[BlackElo \"2400\"]\n1. f5 *");
  EXPECT_THAT(export_as("sgf"), HasSubstr("DT[2020-01-31]"));
  EXPECT_THAT(export_as("csv"), HasSubstr("'=Cup"));
  EXPECT_THAT(run("export --format transcript").err,
              HasSubstr("no place for these tags: Event, Site"));
  for (const char* format : {"sgf", "ggf", "csv", "jsonl", "pgn"}) {
    import_anew("othello", export_as(format));
    EXPECT_EQ(exported()[0]["tags"], tags) << format;
  }
  EXPECT_THAT(export_as("pgn"), testing::StartsWith(header));
  import_anew("xiangqi", header + "[BlackElo \"2400\"]\n1. h2e2 *");
  import_anew("xiangqi", export_as("wxf"));
  EXPECT_EQ(exported()[0]["tags"], tags);
}

TEST_F(Published, WthorKeepsTheEventAndTheYear) {
  import_anew(
      "othello",
      "[Event \"Coupe\"]\n[Date \"1981.03.01\"]\n1. f5 40-24\n\n[Date \"1981.04.01\"]\n1. c4 0-1");
  write_bytes("WTHOR.TRN", export_as("wthor-tournaments"));
  import_anew("othello", export_as("wthor"));
  EXPECT_EQ(exported()[0]["tags"],
            json({{"Event", "Coupe"}, {"Date", "1981.??.??"}, {"RecordedResult", "40-24"}}));
  EXPECT_FALSE(exported()[1]["tags"].contains("Event"));
}

TEST_F(Published, OtherTagsMakeAnotherRun) {
  const auto run_of = [](std::string_view text) {
    write_bytes("games", text);
    return run_json("import othello games")["run"];
  };
  EXPECT_EQ(run_of("[Event \"a\"]\n[Site \"x\"]\n1. f5"), 1);
  EXPECT_EQ(run_of("[Event \"b\"]\n[Site \"x\"]\n1. f5"), 2);
  EXPECT_EQ(run_of("(;GM[2]PC[x]EV[a];B[f5])"), 1);
}

TEST_F(Published, WhatIsLeftOutOrChangedIsSaid) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"1. f5 {good} d6 *\n\n1. c4 {bad} *", "comments are left out (2 games, from line 1)"},
           {"1. f5 d6 (f6)", "variations are left out"},
           {"1. f5! d6", "marks"},
           {"1. f5 *\nthe end", "text outside the games is left out (1 line, at line 2)"},
           {"(;GM[2];B[f5]C[good])", "comments are left out"},
           {"(;GM[2];B[f5](;W[d6])(;W[f6]))", "variations are left out"},
           {"(;GM[2];B[f5]BL[30])", "the property 'BL' is left out"},
           {"(;GM[Othello]B[f5/1.5/2];)", "scores and times"},
           {"e6f4e3f6g5d6e7f5c5 20-44", "contradicts the final position"}}) {
    EXPECT_THAT(import_anew("othello", text), HasSubstr(words));
  }
  EXPECT_THAT(import_anew("othello", "[Event \"a\"]\n\n1. f5 d6 *\n"),
              testing::Not(HasSubstr("warning")));
}

TEST_F(Published, OthellosResultsAreWrittenAsOthersReadThem) {
  import_anew("othello", sample("wipe-out.txt"));
  EXPECT_THAT(export_as("ggf"), HasSubstr("RE[+64]"));
  EXPECT_THAT(export_as("sgf"), HasSubstr("RE[B+64]"));
  for (const auto& [tags, sgf, ggf] : std::vector<std::array<std::string, 3>>{
           {R"([Result "1-0"][Termination "out of time"])", "RE[W+T]", "RE[-64:t]"},
           {R"([Result "0-1"][Termination "resignation"])", "RE[B+R]", "RE[+64:r]"},
           {R"([Result "40-24"])", "RE[B+16]", "RE[+16:s]"}}) {
    import_anew("othello", tags + " 1. f5 d6");
    const json reason = exported()[0]["reason"];
    for (const auto& [format, result] : {std::pair("sgf", sgf), {"ggf", ggf}, {"sgf", sgf}}) {
      EXPECT_THAT(export_as(format), HasSubstr(result));
      import_anew("othello", export_as(format));
      EXPECT_EQ(exported()[0]["reason"], reason);
    }
  }
  import_anew("othello", "d3c3b3b2f5a3a1c1e3");
  EXPECT_THAT(export_as("sgf"), HasSubstr(";W[c1];B[PA];W[e3]"));
  // GGS lets a side that has lost on time play to the end.
  import_anew("othello", "(;GM[Othello]RE[-2.00:t]B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5];)");
  EXPECT_EQ(exported()[0]["winners"], json({1}));
}

TEST_F(Published, XiangqisPgnNamesItsNotation) {
  import_anew("xiangqi", "[Format \"WXF\"]\n1. C2=5 H8+7");
  EXPECT_THAT(export_as("pgn"),
              testing::AllOf(HasSubstr("[Format \"ICCS\"]"), HasSubstr("1. H2-E2 H9-G7 *"),
                             testing::Not(HasSubstr("WXF"))));
  EXPECT_THAT(export_as("pgn --notation wxf"), HasSubstr("[Format \"WXF\"]"));
  EXPECT_THAT(export_as("pgn --notation chinese"), HasSubstr("[Format \"Chinese\"]"));
}

}  // namespace
}  // namespace ludolab::test
