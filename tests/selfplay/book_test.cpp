#include "ludolab/selfplay/openings/book.hpp"

#include <filesystem>

#include <gmock/gmock.h>

#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

#include "support/files.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

using testing::ElementsAre;

class Book : public testing::Test {
 protected:
  [[nodiscard]] std::vector<Opening> read(const std::string& text) const {
    return parse_book(*othello_.rules, text);
  }

  [[nodiscard]] std::vector<std::string> moves_in(const std::string& text) const {
    return move_texts(*othello_.rules, read(text).at(0).moves);
  }

  LoadedGame othello_ = load("othello");
};

TEST_F(Book, TakesMovesAsPeopleWriteThem) {
  for (const char* line :
       {"f5 d6 c3", "F5D6c3", "1. f5 d6 2.c3", "f5,d6,c3 ; Tiger", "f5\u00a0d6\u3000c3",
        "# a heading\r\n\r\nf5d6c3 The Tiger (Variation 2)\r\n"}) {
    EXPECT_THAT(moves_in(line), ElementsAre("f5", "d6", "c3")) << line;
  }
}

TEST_F(Book, PassesMayBeWrittenOrNot) {
  const std::string before = "d3 c3 b3 b2 f5 a3 a1 c1 ";
  for (const char* pass : {"", "pass ", "PA", "-- "}) {
    const std::vector<std::string> moves = moves_in(before + pass + "e3");
    ASSERT_EQ(moves.size(), 10) << pass;
    EXPECT_EQ(moves[8], "pass");
  }
}

TEST_F(Book, TakesPositions) {
  const std::string position = othello_.rules->position_text(line_of(othello_, "", "f5").state());
  EXPECT_THAT(read(position + "; from an OBF file"),
              ElementsAre(testing::FieldsAre(position, testing::IsEmpty())));
}

TEST_F(Book, TakesEpd) {
  EXPECT_EQ(
      parse_book(*load("xiangqi").rules, R"(3k5/9/9/9/9/9/9/9/9/R3K4 w - - bm a0d0; id "x";)")[0]
          .position,
      "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1");
}

TEST_F(Book, AStoredBookHasOnlyCommentsAfterASemicolon) {
  EXPECT_THAT(moves_in("f5;d6;c3"), ElementsAre("f5"));
  EXPECT_THAT(moves_in(bytes_of(source_path("tests/data/records/edax-line.txt"))),
              testing::IsEmpty());
  EXPECT_THAT(
      parse_book(*load("xiangqi").rules, bytes_of(source_path("tests/data/books/counters.epd")))[0]
          .position,
      testing::EndsWith(" 0 1"));
}

TEST_F(Book, AWrongLineIsNamed) {
  for (const auto& [text, words] : {std::pair("f5\nf5 a1", "line 2: move 2, 'a1'"),
                                    {"e6f4e3f6g5d6e7f5c5", "the game is over"},
                                    {"f5 dg c3", "'dg'"},
                                    {"My openings\nf5", "a title needs a #"},
                                    {"# nothing\n", "no openings"},
                                    {"# ludolab book, version 2\nf5", "version 2"}}) {
    const std::string wrong = text;
    EXPECT_THAT([&] { std::ignore = read(wrong); }, refuses(words));
  }
}

TEST_F(Book, VersionOneOpensWhole) {
  EXPECT_EQ(read(bytes_of(source_path("tests/data/book-v1.txt"))).size(), 3);
}

TEST_F(Book, ReadsAPublishedBook) {
  const std::filesystem::path path = source_path("../shared/samples/othello/xot-small.txt");
  if (!std::filesystem::exists(path)) {
    GTEST_SKIP() << "../shared is not there";
  }
  EXPECT_EQ(read(bytes_of(path.parent_path() / "named-openings.txt")).size(), 73);
  const std::string text = read_text_file(path, kLargestBook);
  EXPECT_THAT(read(text),
              testing::AllOf(testing::SizeIs(split_words(text).size()),
                             testing::Each(testing::Field(&Opening::moves, testing::SizeIs(8)))));
}

}  // namespace
}  // namespace ludolab::test
