#include <algorithm>

#include "ludolab/util/text.hpp"

#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

/// Scores the palindromes by brute force, over every run of every row and column.
int plain_score(const std::vector<std::string_view>& rows) {
  std::vector<std::string> lines(rows.begin(), rows.end());
  lines.resize(2 * rows.size());
  for (const std::string_view row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      lines[rows.size() + column] += row[column];
    }
  }
  int score = 0;
  for (const std::string& line : lines) {
    for (std::size_t start = 0; start < line.size(); ++start) {
      for (std::size_t length = 2; start + length <= line.size(); ++length) {
        const std::string run = line.substr(start, length);
        const bool counts =
            run.find('-') == std::string::npos && std::equal(run.begin(), run.end(), run.rbegin());
        score += counts ? static_cast<int>(length) : 0;
      }
    }
  }
  return score;
}

TEST(Entropy, ScoresEveryPalindrome) {
  const LoadedGame game = load("entropy");
  std::vector<AnyState> states = random_states(game, 1, 1000);
  states.push_back(
      line_of(game, "1234321/2-----2/3555553/4-----4/3-666-3/2--7--2/1117--1 draw").state());
  for (const AnyState& state : states) {
    const std::string position = game.rules->position_text(state);
    const int score = plain_score(split(split_words(position).front(), '/'));
    ASSERT_THAT(game.rules->diagram(state),
                testing::HasSubstr("with " + std::to_string(score) + " points"));
  }
}

TEST(Entropy, ADrawIsWeightedByTheChipsLeft) {
  const LoadedGame game = load("entropy:size=5");
  const Line line = line_of(game, "11111/22---/-----/-----/----3 draw");
  std::vector<int> weights;
  for (const AnyMove colour : line.legal_moves()) {
    weights.push_back(game.rules->chance_weight(line.state(), colour));
  }
  EXPECT_THAT(weights, testing::ElementsAre(3, 4, 5, 5));
  EXPECT_THAT([&] { line_of(game, "11111/-----/-----/-----/----- place1"); },
              refuses("more than 5 chips"));
}

}  // namespace
}  // namespace ludolab::test
