#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

/// Rule files can break what holds in all the classic games, and what a search might assume.
class OddRules : public testing::Test {
 protected:
  static void write_rules(const std::string& rules) {
    write_bytes("odd.toml", "format = 'ludolab-rules'\nversion = 2\n" + rules);
  }

 private:
  ScratchFolder folder_;
};

TEST_F(OddRules, EndlessExtraTurnsStopTheSolverWithAMessage) {
  write_rules(R"(limit = 10000
      board = {size = 8}
      pieces.stone = {start = ["a1", "h8"]}
      move = [{leap = "any"}]
      effect = [{if = "seat = 1", again = true}]
      end = [{win = "seat = 0 and moves > 5000"}])");
  EXPECT_THAT(run("solve odd.toml --goal win --within 2").err,
              testing::HasSubstr("longer than the solver's limit"));
}

TEST_F(OddRules, ExtraTurnsDoNotHideTheLimitFromTheSolver) {
  // The second seat must lose within the limit of 8 moves, unless it dawdles.
  const std::string rules = R"(
      phases = ["pa", "pb", "pc", "pd", "pe"]
      board = {size = 2}
      end = [{lose = "score >= 5"}]
      move = [{phase = "pa", pass = "begin", effect = [{phase = "pb"}]},
              {phase = "pb", pass = "dawdle", effect = [{phase = "pd", again = true}]},
              {phase = ["pb", "pd"], pass = "quick", effect = [{phase = "pc"}]},
              {phase = "pc", pass = "push", effect = [{phase = "pe"}]},
              {phase = "pe", pass = "sink", effect = [{score = 1, again = true}]}])";
  write_rules("limit = 8" + rules);
  EXPECT_THAT(run("solve odd.toml --goal win --within 2").out,
              testing::Not(testing::HasSubstr("win in 2")));
  write_rules("limit = 9" + rules);
  EXPECT_THAT(run("solve odd.toml --goal win --within 2").out, testing::HasSubstr("win in 2"));
}

TEST_F(OddRules, ACycleProvesNothingIfTheLimitComesFirst) {
  const auto score_with_limit = [](const std::string& limit) {
    write_rules("limit = " + limit + R"(
        board = {size = 2}
        move = [{pass = "wait"}]
        end = [{lose = "repeated"}])");
    const LoadedGame game = load("odd.toml");
    return ask(game, "alphabeta:depth=8", line_of(game, "")).score;
  };
  EXPECT_EQ(score_with_limit("4"), 0.5);
  EXPECT_EQ(score_with_limit("5"), 0.0);
}

TEST_F(OddRules, QuiescenceSearchStaysSmallAmongManyQueens) {
  write_rules(R"(board = {size = 8}
      pieces.queen = {start = 'rank(1, 2)'}
      move = [{slide = "all", to = "~own"}]
      end = [{lose = "stuck"}])");
  EXPECT_GE(run_json("analyse odd.toml --agent auto:nodes=50000")["depth"], 2);
}

TEST_F(OddRules, MisereEndingsTurnTheUntunedWeightsRound) {
  const auto untuned = [](const std::string& ending, std::string_view feature) {
    write_rules(R"(board = {size = 4}
        pieces.man = {start = 'rank(1)'}
        move = [{step = "all", to = "~own", effect = [{score = "captured"}]}]
        end = [{)" +
                ending + "}]");
    const LoadedGame game = load("odd.toml");
    return std::ranges::find(game.features->declared(), feature, &Feature::name)->untuned;
  };
  EXPECT_GT(untuned("lose = 'stuck'", "pieces"), 0);
  EXPECT_LT(untuned("win = 'stuck'", "pieces"), 0);
  EXPECT_GT(untuned("win = 'count(enemy) < 2'", "pieces"), 0);
  EXPECT_LT(untuned("lose = 'not enemy'", "pieces"), 0);
  EXPECT_GT(untuned("win = 'score = 3'", "score"), 0);
  EXPECT_LT(untuned("if = 'moves = 20', fewest = 'score'", "score"), 0);
}

TEST_F(OddRules, SeedsInAStoreCountLikeAScore) {
  write_rules(R"(board = {size = [3, 2]}
      tracks = {ring = 'a1-c1 c2-a2 a1'}
      regions = {side = ['a1-b1', 'b2-c2'], store = ['c1', 'a2']}
      seeds = {each = 2}
      move = [{sow = 'side', along = 'ring'}]
      end = [{if = 'stuck', most = 'seeds(side | store)'}])");
  const LoadedGame game = load("odd.toml");
  EXPECT_GT(ask(game, "greedy", line_of(game, "3/3 0 seeds=1,0,9,0,1,1")).score, 0.9);
}

TEST_F(OddRules, OnlyTheKindThatCanWinAdvances) {
  write_rules(R"(board = {size = 5}
      pieces = {man = {start = ['a1', 'a5']}, king = {start = ['c1', 'c5']}}
      move = [{step = 'all'}]
      end = [{win = 'own king & rank(-1)'}])");
  EXPECT_EQ(feature_at("odd.toml", "M1k1m/5/5/2K2/5 0", "advance"), 0.25);
}

}  // namespace
}  // namespace ludolab::test
