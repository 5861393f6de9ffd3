#include "ludolab/eval/fit/labels.hpp"

#include <gmock/gmock.h>

#include "search/plain_search.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

/// A random game of Othello, with random scores.
class Labels : public testing::Test {
 protected:
  Labels() {
    Random random(2);
    Line line(*game_.rules);
    while (line.to_move() != kNobody) {
      const AnyMove move = game_.rules->draw_move(line.state(), random);
      record_.plies.push_back({game_.rules->move_text(move), line.to_move(), random.fraction()});
      line.play(move);
    }
    record_.winners = line.outcome().winners;
    result_ = line.outcome().share(0, 2);
  }

  /// Returns Black's targets, with -1 where there is none.
  std::vector<double> targets(const LabelSettings& settings, bool explores = false) {
    std::vector<double> values;
    for (const auto& target : Labeller(*game_.rules, game_.oracle, settings, *evaluator_)
                                  .targets(record_, Replay(*game_.rules, record_), explores)) {
      values.push_back(target ? (*target)[0] : -1);
    }
    return values;
  }

  [[nodiscard]] double score(std::size_t ply) const {
    return record_.plies[ply].mover == 0 ? *record_.plies[ply].score
                                         : 1 - *record_.plies[ply].score;
  }

  const LoadedGame game_ = load("othello");
  const std::unique_ptr<AnyEvaluator> evaluator_ =
      game_.features->evaluator(game_.weights("untuned"));
  GameRecord record_{.opening_plies = 2};
  double result_ = 0;
};

TEST_F(Labels, BlendTheResultWithTheMoversScore) {
  const std::vector<double> blended = targets({.scores = 0.25});
  EXPECT_EQ(blended[1], -1);
  for (std::size_t ply = 2; ply < blended.size(); ++ply) {
    EXPECT_NEAR(blended[ply], 0.75 * result_ + 0.25 * score(ply), 1e-12);
  }
}

TEST_F(Labels, AreTheLambdaReturnsOfTheForwardView) {
  const Replay replay(*game_.rules, record_);
  for (const double scores : {0.0, 0.5, 1.0}) {
    const std::vector<double> found = targets({.lambda = 0.8, .scores = scores});
    for (std::size_t ply = 2; ply < found.size(); ++ply) {
      double expected = std::pow(0.8, found.size() - 1 - ply) * result_;
      for (std::size_t later = ply; later + 1 < found.size(); ++later) {
        const double value =
            expected_result(*game_.rules, *evaluator_, replay.states[later + 1], 0);
        expected += 0.2 * std::pow(0.8, later - ply) * std::lerp(value, score(later), scores);
      }
      ASSERT_NEAR(found[ply], expected, 1e-12) << ply;
    }
  }
}

TEST_F(Labels, DoNotReachAcrossARandomMove) {
  record_.plies[20].score.reset();
  const std::vector<double> found = targets({.lambda = 1, .scores = 1}, true);
  EXPECT_EQ(found[21], result_);
  EXPECT_EQ(found[20], -1);
  EXPECT_NEAR(found[5], score(19), 1e-12);
}

TEST_F(Labels, AreExactInTheEndgame) {
  const Replay replay(*game_.rules, record_);
  const std::vector<double> exact = targets({.exact = true});
  const std::vector<double> graded = targets({.margins = true, .exact = true});
  for (std::size_t ply = exact.size() - 8; ply < exact.size(); ++ply) {
    EXPECT_EQ(exact[ply], PlainSearch(game_, 0).value(replay.states[ply], 100));
    const Line line(*game_.rules, replay.states[ply]);
    const int lead = *game_.score_solver(line, *evaluator_, {.megabytes = 1}).score;
    EXPECT_NEAR(graded[ply], logistic((line.to_move() == 0 ? lead : -lead) / 10.0), 1e-12);
  }
}

}  // namespace
}  // namespace ludolab::test
