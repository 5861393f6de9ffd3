#include <gmock/gmock.h>

#include "ludolab/util/text_file.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr std::string_view kChineseGame =
    "[Red \"胡荣华\"]\n1. 炮二平五 马8进7 2. 马二进三 车9平8\n3. 车一平二 卒7进1";
constexpr std::string_view kChineseGameInGbk =
    "[Red \"\xba\xfa\xc8\xd9\xbb\xaa\"]\n1. \xc5\xda\xb6\xfe\xc6\xbd\xce\xe5 "
    "\xc2\xed\x38\xbd\xf8\x37 2. \xc2\xed\xb6\xfe\xbd\xf8\xc8\xfd \xb3\xb5\x39\xc6\xbd\x38\n3. "
    "\xb3\xb5\xd2\xbb\xc6\xbd\xb6\xfe \xd7\xe4\x37\xbd\xf8\x31";
constexpr std::string_view kChineseGameInBig5 =
    "[Red \"\xadJ\xba\x61\xb5\xd8\"]\n1. \xac\xb6\xa4G\xa5\xad\xa4\xad \xb0\xa8\x38\xb6i7 2. "
    "\xb0\xa8\xa4G\xb6i\xa4T \xa8\xae\x39\xa5\xad\x38\n3. \xa8\xae\xa4@\xa5\xad\xa4G "
    "\xa8\xf2\x37\xb6i1 "
    "{\xac\xf5\xa4\xe8\xa5H\xa4\xa4\xac\xb6\xb6}"
    "\xa7\xbd\xa1\x41\xb6\xc2\xa4\xe8\xc0\xb3\xa5H\xab\xcc\xad\xb7\xb0\xa8\xa1\x43}";
constexpr std::string_view kTooShortToDetect =
    "[Red \"\xba\xec\"]\n1. \xc5\xda\xb6\xfe\xc6\xbd\xce\xe5";

class Encodings : public testing::Test {
 protected:
  /// Imports one game and returns the name in seat 0.
  static json first_name(const std::string& arguments, std::string_view bytes) {
    std::filesystem::remove("ludolab.db");
    write_bytes("games", bytes);
    EXPECT_EQ(run_json("import " + arguments)["games"], 1);
    return exported().at(0)["agents"][0];
  }

 private:
  ScratchFolder folder_;
};

TEST_F(Encodings, GbkAndBig5AreDetected) {
  EXPECT_EQ(first_name("xiangqi games", kChineseGameInGbk), "胡荣华");
  EXPECT_EQ(first_name("xiangqi games", kChineseGameInBig5), "胡榮華");
}

TEST_F(Encodings, DetectionLooksPastLeadingAscii) {
  EXPECT_EQ(first_name("xiangqi games --format pgn",
                       std::string(200'000, '\n').append(kChineseGameInGbk)),
            "胡荣华");
}

TEST_F(Encodings, Utf8WithOneAccentStaysUtf8) {
  EXPECT_EQ(first_name("xiangqi games", "[Red \"Müller\"]\n1. h2e2"), "Müller");
  EXPECT_EQ(read_text_file("games", 100), "[Red \"Müller\"]\n1. h2e2");
}

TEST_F(Encodings, AnUndetectedOneMustBeNamed) {
  write_bytes("games", kTooShortToDetect);
  EXPECT_THAT(run("import xiangqi games").err, HasSubstr("name it with --encoding"));
  EXPECT_EQ(first_name("xiangqi games --encoding GBK", kTooShortToDetect), "红");
  // The second byte of this character is a backslash.
  EXPECT_EQ(first_name("xiangqi games --encoding BIG5", "[Red \"\xa5\x5c\"]\n1. h2e2"), "功");
}

TEST_F(Encodings, SgfDeclaresItsOwn) {
  constexpr std::string_view kGame = "(;GM[2]CA[Shift_JIS]PB[\x8d\x95\x95\x5c]PW[x];B[f5])";
  EXPECT_EQ(first_name("othello games", kGame), "黒表");
  EXPECT_EQ(first_name("othello games --encoding LATIN1", "(;GM[2]CA[UTF-8]PB[Zo\xe9];B[f5])"),
            "Zoé");
}

TEST_F(Encodings, ImportSaysWhenItMayHaveMisreadTheText) {
  const auto warning_for = [](std::string_view bytes, const std::string& arguments) {
    write_bytes("games", bytes);
    const Reply reply = run("import " + arguments);
    EXPECT_EQ(reply.status, 0) << reply.err;
    return reply.err;
  };
  EXPECT_THAT(warning_for(kChineseGameInGbk, "xiangqi games"),
              HasSubstr("detected as GB18030, which gives the name '胡荣华'"));
  EXPECT_THAT(warning_for("(;GM[2]CA[UTF-8]PB[Zo\xe9 A];B[f5])", "othello games"),
              HasSubstr("is not valid UTF-8"));
  EXPECT_THAT(warning_for(kChineseGameInGbk, "xiangqi games --encoding GBK"),
              testing::Not(HasSubstr("--encoding")));
  EXPECT_THAT(warning_for(kChineseGame, "xiangqi games"), testing::Not(HasSubstr("--encoding")));

  write_bytes("games", "(;GM[2]CA[ANSI];B[f5])");
  EXPECT_THAT(run("import othello games").err, HasSubstr("replacing with --encoding"));

  write_bytes("table.csv", "a,b,a_wins,draws,b_wins\nM\xfcller,Jos\xe9,5,2,3\n");
  EXPECT_THAT(run("stats ratings table.csv").err, HasSubstr("was detected as"));
}

TEST_F(Encodings, ABooksCommentsNeedNoKnownEncoding) {
  write_bytes("book.txt", "# \xba\xec\xca\xa4\nh2e2 h9g7\n");
  run_json("selfplay xiangqi --agent random --book book.txt --games 1 --seed 1");
  EXPECT_EQ(exported().at(0)["moves"][1], "h9g7");
}

TEST_F(Encodings, AnyTextFileIsConverted) {
  write_bytes("book.txt", kChineseGameInGbk);
  EXPECT_EQ(read_text_file("book.txt", 1000), kChineseGame);
}

}  // namespace
}  // namespace ludolab::test
