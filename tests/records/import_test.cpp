#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json imported(const std::string& game, std::string_view bytes) {
  write_bytes("games.txt", bytes);
  const Reply reply = run(fmt::format("import {} games.txt --json", game));
  json result = json::parse(reply.out);
  EXPECT_EQ(reply.status, result["games"] == 0 ? 2 : 0) << reply.err;
  return result;
}

/// Returns the moves of each exported game, without passes.
std::vector<std::string> main_lines(const std::string& flags = "") {
  std::vector<std::string> lines;
  for (const json& game : exported(flags)) {
    std::vector<std::string> moves = game["moves"];
    std::erase(moves, "pass");
    lines.push_back(fmt::to_string(fmt::join(moves, " ")));
  }
  return lines;
}

void expect_first_game(const std::string& game, std::string_view bytes, const std::string& moves) {
  const json result = imported(game, bytes);
  ASSERT_EQ(result["errors"], json::array()) << bytes;
  EXPECT_THAT(main_lines(fmt::format("--run {}", result["run"].dump())),
              testing::ElementsAre(moves))
      << bytes;
}

TEST(Import, ReadsTheSampleFilesAsTheirTableSays) {
  const std::filesystem::path samples = source_path("../shared/samples");
  if (!std::filesystem::exists(samples)) {
    GTEST_SKIP() << "there is no ../shared/samples";
  }
  const std::string table = bytes_of(samples / "expected.tsv");
  const std::vector<std::string_view> rows = split(trim(table), '\n');
  for (const std::string_view row : std::span(rows).subspan(1)) {
    const std::vector<std::string_view> cells = split(row, '\t');
    const ScratchFolder folder;
    const json result =
        run_json(fmt::format("import {} \"{}\"", cells[1], (samples / cells[0]).string()));
    const std::vector<std::string> lines = main_lines();
    EXPECT_EQ(fmt::format("{} {} {} {}", lines.size(), result["skipped"].dump(),
                          split_words(fmt::to_string(fmt::join(lines, " "))).size(), lines.front()),
              fmt::to_string(fmt::join(std::span(cells).subspan(2), " ")))
        << cells[0];
  }
}

TEST(Import, ReadsOthelloHoweverItIsWritten) {
  // After these eight moves Black must pass.
  const std::string moves = "d3 c3 b3 b2 f5 a3 a1 c1 e3";
  const ScratchFolder folder;
  for (const std::string_view text :
       {"d3c3b3b2f5a3a1c1e3", "My games\r\n\r\n D3C3B3B2F5A3A1C1PAE3 -1\r\n",
        "d3,c3,b3,b2,f5,a3,a1,c1,ps,e3", "1. d3 c3 2. b3 b2\n3. f5 a3 4. a1 c1 5. -- e3",
        "1.D3 2.C3 3.B3 4.B2 5.F5 6.A3 7.A1 8.C1 9.pass 10.E3  # a trap",
        ("\xef\xbb\xbf[Black \"a\"]\r[White \"b\"]\r1. d3 {fine} c3! (1... e3 $2) b3 b2 f5 a3 a1 "
         "c1 "
         "e3 *"),
        ("(;GM[2]FF[4]SZ[8]C[a \\] "
         "b];B[dc];W[cc];B[bc];W[bb](;B[fe];W[ac];B[aa];W[ca];B[];W[ec])(;B[b1]))"),
        "(\n;gm[2]AB[e4][d5]AW[d4][e5];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];W[e3])",
        "(;GM[Othello]B[d3/1.5/2]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]B[PA]W[e3];)",
        "Games\nMoves;Agent 0\nd3 c3 b3 b2 f5 a3 a1 c1 e3;me"}) {
    expect_first_game("othello", text, moves);
  }
  std::string wide = "\xff\xfe";
  for (const char letter : moves) {
    wide += {letter, '\0'};
  }
  expect_first_game("othello", wide, moves);
}

TEST(Import, ReadsXiangqiHoweverItIsWritten) {
  const ScratchFolder folder;
  for (const std::string_view text :
       {"1. H2-E2 H9-G7 2. b2b4 i9h9 3. b4e4 f9e8 4. e4e5",
        "1. C2=5 h8+7 2. C8+2 r9.8 3. C8.5 a6+5 4. C++1",
        "1. Ｃ２＝５ Ｎ８＋７ 2. Ｃ８＋２ Ｒ９＝８ 3. Ｃ８＝５ Ａ６＋５ 4. ＋Ｃ＋１",
        "1. Che2 Hg7 2. Cb4 Rh9 3. Cbe4 Afe8 4. C4e5",
        "1.炮二平五　馬８進７ 2.砲八進二 車９平８ 3.炮八平五 士６進５ 4.前炮進一",
        "1. 炮二平五 马8进7 2. 炮八进二 车9平8 3. 炮八平五 士6进5 4. 炮五进一",
        ("FORMAT  WXF\nRED     a ; 1500 ;;\nBLACK   b\nRESULT  1-0\nSTART{\n 1. C2.5 h8+7 2. C8+2 "
         "r9.8\n 3. C8.5 a6+5 4. C++1 }END\n")}) {
    expect_first_game("xiangqi", text, "h2e2 h9g7 b2b4 i9h9 b4e4 f9e8 e4e5");
  }
  EXPECT_EQ(exported()[0]["agents"], json({"a", "b"}));
  EXPECT_EQ(exported()[0]["winners"], json::array({0}));
  expect_first_game("xiangqi",
                    "[FEN \"3k5/9/4P4/4P4/4P4/9/9/9/9/5K3\"]\n1. 中兵平四 将４进１ 2. 后兵平六",
                    "e6f6 d9d8 e5d5");
}

TEST(Import, KeepsAGameThatPlaysOnPastARepetition) {
  const ScratchFolder folder;
  imported("xiangqi", "1. h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9 h2e2 0-1");
  EXPECT_EQ(exported()[0]["moves"].size(), 9);
  EXPECT_EQ(exported()[0]["winners"], json({1}));
  EXPECT_EQ(run("report --out r.html").status, 0);
}

TEST(Import, NamesEachBadGameAndKeepsTheRest) {
  const ScratchFolder folder;
  const json result =
      imported("othello",
               "[Event \"1\"]\n1. f5\nf5\n[Event \"2\"]\n1. f5 {open\n[Event \"3\"]\n1. f5 "
               "(d6\n[Event \"4\n[Black \"x\"]\n1. f5\n[Event \"5\"]\n1. c4 e3\n");
  EXPECT_THAT(result["errors"].get<std::vector<std::string>>(),
              testing::ElementsAre(HasSubstr("'games.txt', line 3: move 2, 'f5', is not legal"),
                                   HasSubstr("line 5: a comment is not closed"),
                                   HasSubstr("line 6: a variation is not closed"),
                                   HasSubstr("line 8: a tag is not closed")));
  EXPECT_THAT(main_lines(), testing::ElementsAre("c4 e3"));
  EXPECT_EQ(
      imported("othello", "(;GM[Othello]B[f5]W[d\n(;GM[Othello]B[f5];)\n(;GM[1];B[dd])")["skipped"],
      2);
  EXPECT_EQ(imported("othello",
                     "{\"moves\":[1]}\n{\"moves\":[\"f5\"],\"winners\":[2]}\n{\"moves\":[],"
                     "\"game\":\"tab\"}\n{")["skipped"],
            4);
}

/// Summarises an import: each good game as its moves, names and winners, and then the count of bad
/// ones.
std::string summary_of(const std::string& game, std::string_view bytes) {
  const ScratchFolder folder;
  const json result = imported(game, bytes);
  std::string text;
  for (const json& record : result["games"] == 0 ? std::vector<json>() : exported()) {
    const std::vector<std::string> names = record["agents"];
    text += fmt::format("{}{}{}; ", fmt::join(record["moves"].get<std::vector<std::string>>(), " "),
                        names[0] == "seat 0" ? "" : fmt::format(" {}", fmt::join(names, "/")),
                        record["reason"] == "unfinished" ? "" : " " + record["winners"].dump());
  }
  return text + result["skipped"].dump();
}

TEST(Import, TakesOnlyWholePhrasesForResults) {
  for (const auto& [result, winners] :
       std::vector<std::pair<std::string, std::string>>{{"红方胜黑方", " [0]"},
                                                        {"黑方认输，红方胜", " [0]"},
                                                        {"黑方认输", " [0]"},
                                                        {"红先负", " [1]"},
                                                        {"后胜", " [1]"},
                                                        {"黑先勝", " [1]"},
                                                        {"和棋", " []"},
                                                        {"0-2", " [1]"},
                                                        {"胜负未分", ""},
                                                        {"0-0", ""}}) {
    EXPECT_EQ(summary_of("xiangqi", fmt::format("[Result \"{}\"]\n1. h2e2", result)),
              fmt::format("h2e2{}; 0", winners));
  }
  EXPECT_EQ(summary_of("xiangqi", "1. 炮二平五 马8进7 黑方胜率高 2. 马二进三 1-0"), "1");
}

TEST(Import, DropsNoOthelloGameSilently) {
  for (const auto& [text, summary] : std::vector<std::pair<std::string, std::string>>{
           {"[Black \"A\"]\n1. f5 {open\n\n[Black \"C\"]\n1. c4 {good} *", "c4 C/seat 1; 1"},
           {"[Result \"B+4\"]\nf5 d6 *\n\nf5 f6 *", "f5 d6 [0]; f5 f6; 0"},
           {"[Black \"C\"]\n[Result \"0-1\"]\n\n[Black \"E\"]\n1. f5",
            " C/seat 1 [0]; f5 E/seat 1; 0"},
           {"[Variant \"anti\"]\n1. f5", "1"},
           {"Tiger: f5d6c3\nf5d6", "f5 d6; 1"},
           {"f5;d6;c3\nf5 d6 ; a remark\nf5 d6 dd 40-24\nf5f6 33:31",
            "f5 d6 c3; f5 d6; f5 f6 [0]; 1"},
           {"1 f5 2 d6\n3 c3\n1 c4", "f5 d6 c3; c4; 0"},
           {"1) f5 2) d6", "f5 d6; 0"},
           {"1. f5d6c3\n2. f5f6e6", "f5 d6 c3; f5 f6 e6; 0"},
           {"1. d3\n1.c4\n1.f5", "d3; c4; f5; 0"},
           {"(\n                ;GM[2];B[f5])(;GM[Othello]TY[standard]B[c4];)", "f5; c4; 0"},
           {"(;GM[2]" + std::string(2000, '(') + std::string(2001, ')') + "(;GM[2];B[f5])",
            "f5; 1"},
           {"black,white,result,moves\n\"Ann\nLee\",B,40-24,1. f5 d6", "f5 d6 Ann Lee/B [0]; 0"}}) {
    EXPECT_EQ(summary_of("othello", text), summary);
  }
}

TEST(Import, DropsNoXiangqiGameSilently) {
  for (const auto& [text, summary] : std::vector<std::pair<std::string, std::string>>{
           {"炮二平六六 马8进7\n炮二平五", "h2e2; 1"},
           {"1、炮二平五｛好｝ 马8进7 += 2.h0g2+", "h2e2 h9g7 h0g2; 0"},
           {"[FEN \"3k5/7c1/9/9/9/9/9/9/1C7/4K4\"]\n1. …… 炮8平6", "h8f8; 0"},
           {"FORMAT WXF\nSTARTTIME 9\nRED a;b ;\nBLACK c;1500;;\nSTART{ 1. C2.5 }END",
            "h2e2 a;b/c; 0"},
           {"[Red \"M\xfcller\"]\n1. h2e2", "h2e2 Müller/seat 1; 0"}}) {
    EXPECT_EQ(summary_of("xiangqi", text), summary);
  }
}

TEST(Import, RefusesAmbiguousMoves) {
  const ScratchFolder folder;
  // Both cannons could go to e2; and c4 with e5 would be two moves.
  const json result = imported("xiangqi",
                               "1. Ce2 *\n1. C4xe5 *\n1. 前炮平五 *\n"
                               "[FEN \"3k5/9/9/9/9/1C7/9/1C7/9/4K4 w\"]\n1. 炮八平五 *\n");
  EXPECT_EQ(result["skipped"], 4);
  EXPECT_THAT(result["errors"].get<std::vector<std::string>>(),
              testing::ElementsAre(HasSubstr("'Ce2', is ambiguous: it could be b2e2 or h2e2"),
                                   HasSubstr("is not legal"), HasSubstr("is not legal"),
                                   HasSubstr("is ambiguous: it could be b2e2 or b4e4")));
}

TEST(Import, RefusesFilesBeyondItsLimits) {
  const ScratchFolder folder;
  const auto error_for = [](const std::string& bytes) {
    write_bytes("big.txt", bytes);
    return run("import othello big.txt").err;
  };
  EXPECT_THAT(error_for("1. f5 " + std::string(5000, '(')), HasSubstr("deeper than the limit"));
  EXPECT_THAT(error_for("(;" + std::string(5000, '(')), HasSubstr("deeper than the limit"));
  EXPECT_THAT(error_for("{\"moves\":" + std::string(5000, '[')),
              HasSubstr("deeper than the limit"));
  EXPECT_THAT(error_for("f5" + std::string(5 << 20, 'x')), HasSubstr("longer than the limit"));
  EXPECT_THAT(error_for(std::string("some\0bytes", 10)), HasSubstr("not text"));
  EXPECT_THAT(error_for("no games here\n"), HasSubstr("has no games"));
  EXPECT_TRUE(!std::filesystem::exists("ludolab.db"));
}

TEST(Import, ReusesTheRunOfAnEqualFile) {
  const ScratchFolder folder;
  EXPECT_EQ(imported("othello", "f5d6\nf5f6\n")["run"], 1);
  EXPECT_EQ(imported("othello", "f5d6\n")["run"], 2);
  EXPECT_EQ(imported("othello", "F5 D6\r\nF5 F6\r\n")["run"], 1);
  EXPECT_EQ(column(run_json("runs")["runs"], "games"), json({2, 1}));
}

TEST(Import, FeedsTuningBooksAndRatings) {
  const ScratchFolder folder;
  run_json(
      "tournament othello --agent greedy:weights=untuned random --games 60 --seed 1 --db own.db");
  imported("othello",
           run("export --format pgn --db own.db").out + "[Black \"loner\"]\n1. f5 d6 c3 *\n");
  EXPECT_EQ(run_json("tune othello --out w.toml --test-games 0")["skipped_games"], 1);
  const json standings = run_json("export --format standings")["standings"];
  EXPECT_EQ(standings[0]["score"],
            run_json("export --format standings --db own.db")["standings"][0]["score"]);
  EXPECT_EQ(standings[2]["games"], 0);
  EXPECT_TRUE(standings[2]["elo_error"].is_number());
  const std::string book = run("export --format book").out;
  EXPECT_THAT(book, testing::EndsWith("\nf5 d6 c3\n"));
  write_bytes("book.txt", book);
  EXPECT_EQ(run_json("tournament othello --agent greedy greedy --book book.txt --games 62 --seed 1")
                ["distinct_games"],
            31);
}

TEST(Import, SurvivesAnyDamage) {
  const ScratchFolder folder;
  Random random(1);
  int skipped = 0;
  for (const auto& [game, format] :
       std::vector<std::pair<std::string, std::string>>{{"othello", "ggf"},
                                                        {"othello", "sgf"},
                                                        {"othello", "wthor"},
                                                        {"othello", "transcript"},
                                                        {"tab", "csv"},
                                                        {"tab", "jsonl"},
                                                        {"xiangqi", "wxf"},
                                                        {"xiangqi", "pgn --notation chinese"}}) {
    run_json(fmt::format("selfplay {} --agent random --games 3 --max-plies 20 --seed 1", game));
    const std::string whole = run("export --format " + format).out;
    for (int trial = 0; trial < 25; ++trial) {
      std::string bytes = whole;
      for (int damage = 0; damage < 3; ++damage) {
        bytes.replace(random.below(bytes.size()), random.below(4),
                      whole.substr(random.below(whole.size()), random.below(4)));
      }
      write_bytes("damaged", bytes);
      const Reply reply = run(fmt::format("import {} damaged --db other.db", game));
      ASSERT_NE(reply.status, 1) << reply.err;
      skipped += reply.err.find("skipped") != std::string::npos ? 1 : 0;
    }
  }
  EXPECT_GT(skipped, 50);
}

}  // namespace
}  // namespace ludolab::test
