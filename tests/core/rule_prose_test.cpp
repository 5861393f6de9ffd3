#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/core/rules/language/prose.hpp"
#include "ludolab/core/rules/language/reader.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

#include "support/files.hpp"
#include "support/random_rules.hpp"

namespace ludolab::test {
namespace {

using testing::HasSubstr;

/// The page on one line.
std::string prose_of(const std::string& rule_file) {
  const toml::table table = parse_toml(rule_file, "ludolab-rules", composed::kLanguageVersion);
  const std::string page = describe(composed::read_rules({table, "file"}, "game", {}), "game");
  return join(split_words(page), " ");
}

std::string prose_of_classic(std::string_view game) {
  return prose_of(bytes_of(source_path(fmt::format("rules/{}.toml", game))));
}

std::string prose_of_win(std::string_view condition, int seats = 2) {
  return prose_of(fmt::format(R"(format = "ludolab-rules"
version = 2
seats = {}
board = {{ size = 6 }}
pieces = {{ fox = {{ letters = "{}" }} }}
move = [{{ place = "empty" }}, {{ step = "all" }}]
end = [{{ win = "{}" }}]
)",
                              seats, std::string_view("ABC", seats), condition));
}

TEST(RuleProse, StatesTheClassicRules) {
  for (const auto& [game, sentence] : std::vector<std::pair<std::string, std::string>>{
           {"connect-four", "Place a disc on the lowest empty cell of a column."},
           {"connect-four", "You win when you have 4 or more discs in a line."},
           {"breakthrough", "Your pawns start on your first 2 rows."},
           {"breakthrough", "one step diagonally forward onto an empty cell or an enemy pawn."},
           {"english-draughts", "It must go on hopping in this way while it can."},
           {"english-draughts", "at most 128 of its chains"},
           {"english-draughts", "`a1xe5_2`"},
           {"hex", "The region *far-side* is row 11 for red and column k for blue."},
           {"morris", "an enemy man that is not in a line of 3 or more enemy men or, if there is"},
           {"oware", "The track *ring* runs through a1-f1, f2-a2 and round again."},
           {"reversi", "Your discs start on d5 and e4 for black"},
           {"ur", "a throw of 0, 1, 2, 3 or 4, with chances of 1, 4, 6, 4 and 1 in 16."}}) {
    EXPECT_THAT(prose_of_classic(game), HasSubstr(sentence));
  }
}

TEST(RuleProse, LeavesOutWhatAGameLacks) {
  for (const char* word : {"Forward", "throw", "hand", "score", "hop", "swap`, and"}) {
    EXPECT_THAT(prose_of_classic("hex"), testing::Not(HasSubstr(word)));
  }
}

TEST(RuleProse, ShowsHowAnExpressionIsGrouped) {
  for (const auto& [condition, clause] : std::vector<std::pair<std::string, std::string>>{
           {"own & beside(enemy) & rim",
            "you have at least one fox beside an enemy fox and on the rim"},
           {"own & beside(enemy & rim & row(2))",
            "you have at least one fox beside (an enemy fox on the rim and on row 2)"},
           {"own & ~rim & row(2)", "you have at least one fox on row 2 and not on the rim"},
           {"not (moves < 4 or enemy)",
            "at least 4 moves have been made, and your opponent has no fox on the board"},
           {"their(own & rank(-1))",
            "your opponent has at least one fox on your opponent's last row"},
           {"count(own) - (moves - 2) > 1",
            "the number of your foxes minus (the number of moves so far minus 2) is more than "
            "1"}}) {
    EXPECT_THAT(prose_of_win(condition), HasSubstr(fmt::format("You win when {}.", clause)));
  }
  EXPECT_THAT(prose_of_win("not their(own)", 3), HasSubstr("the next seat has no fox"));
}

TEST(RuleProse, DescribesAnyRules) {
  for (int seed = 0; seed < 300; ++seed) {
    const std::string text = random_rules(seed).text;
    const std::string prose = prose_of(text);
    EXPECT_EQ(std::ranges::count(prose, '('), std::ranges::count(prose, ')')) << text;
    for (const char* gap : {" .", " ,", "()", "of of", "( "}) {
      // The drawing of a graph has dots of its own.
      EXPECT_THAT(prose.substr(prose.find(" take turns ")), testing::Not(HasSubstr(gap))) << text;
    }
  }
}

}  // namespace
}  // namespace ludolab::test
