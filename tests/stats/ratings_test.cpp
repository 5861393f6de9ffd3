#include "ludolab/stats/ratings.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "ludolab/util/random.hpp"

#include "support/files.hpp"

namespace ludolab::test {
namespace {

RatedGame duel(int first, int second, double points) {
  return {{first, second}, {points, 1 - points}};
}

Rating lead_in(const SampleCounts& samples) { return Ratings(samples, 2).of(0, Anchor{1}); }

SampleCounts singles(double wins, double losses) {
  return {{{duel(0, 1, 1)}, {wins}}, {{duel(0, 1, 0)}, {losses}}};
}

TEST(Ratings, AgreeWithAnIndependentFit) {
  const auto expected = data_rows("ratings-expected.tsv");
  std::map<std::string, int> ids;
  for (const auto& row : expected) {
    ids.emplace(row[0], ids.size());
  }
  SampleCounts samples;
  for (const auto& row : data_rows("ratings.tsv")) {
    for (const int column : {2, 3, 4}) {
      samples[{duel(ids[row[0]], ids[row[1]], (4 - column) / 2.0)}] += {std::stod(row[column])};
    }
  }
  const Ratings ratings(samples, static_cast<int>(ids.size()));
  for (const auto& row : expected) {
    EXPECT_NEAR(ratings.of(ids[row[0]], {}).elo, std::stod(row[1]), 0.001);
  }
}

TEST(Ratings, TwoPlayersGetTheTextbookEloAndError) {
  const Rating rating = lead_in(singles(750, 250));
  EXPECT_NEAR(rating.elo, 400 * std::log10(3.0), 1e-6);
  EXPECT_NEAR(rating.error, 1.96 * 400 / std::log(10) / std::sqrt(1000 * 0.75 * 0.25), 0.05);
}

TEST(Ratings, SuperiorityIsNearTheUsualFormula) {
  const Ratings ratings(singles(520, 480), 2);
  EXPECT_NEAR(ratings.superiority(0, 1), (1 + std::erf(40 / std::sqrt(2000.0))) / 2, 0.001);
  EXPECT_NEAR(ratings.superiority(0, 1) + ratings.superiority(1, 0), 1, 1e-12);
}

TEST(Ratings, OneSidedResultsAreFiniteAndOrdered) {
  const Rating perfect = lead_in(singles(20, 0));
  EXPECT_THAT(perfect.error, testing::AllOf(testing::Gt(0), testing::Lt(perfect.elo)));
  EXPECT_GT(perfect.elo, lead_in(singles(19.5, 0.5)).elo);
  const Rating too_few = lead_in(singles(2, 0));
  EXPECT_GT(too_few.error, too_few.elo);
  const Rating drawn = lead_in({{{duel(0, 1, 0.5)}, {50}}});
  EXPECT_EQ(drawn.elo, 0);
  EXPECT_GT(drawn.error, 0);
  EXPECT_TRUE(std::isfinite(Ratings({}, 3).of(0, Anchor{2}).error));
}

TEST(Ratings, ALongChainIsFittedToItsEnd) {
  constexpr int kPlayers = 200;
  SampleCounts samples;
  for (int player = 0; player + 1 < kPlayers; ++player) {
    samples[{duel(player, player + 1, 1)}] = {90};
    samples[{duel(player, player + 1, 0)}] = {10};
  }
  EXPECT_NEAR(Ratings(samples, kPlayers).of(0, Anchor{kPlayers - 1}).elo,
              199 * 400 * std::log10(9.0), 0.01);
}

TEST(Ratings, ManySeatsShareTheWinsByStrength) {
  // With one seat against three, taking half the wins makes player 0 three times as strong.
  const SampleCounts samples = {{{{{0, 1, 1, 1}, {1, 0, 0, 0}}}, {50}},
                                {{{{0, 1, 1, 1}, {0, 0, 1, 0}}}, {50}}};
  EXPECT_NEAR(lead_in(samples).elo, 400 * std::log10(3.0), 1e-6);
}

/// Pairs of games in which the opening often decides both, as lopsided openings do.
TEST(Ratings, ConfidenceIntervalsHave95PercentCoverage) {
  constexpr double kDecidedByOpening = 0.6;
  constexpr double kSkill = 0.7;
  const double score = kDecidedByOpening / 2 + (1 - kDecidedByOpening) * kSkill;
  const double truth = 400 * std::log10(score / (1 - score));
  Random random(1);
  int held = 0;
  for (int match = 0; match < 1000; ++match) {
    SampleCounts samples;
    for (int pair = 0; pair < 100; ++pair) {
      const bool decided = random.fraction() < kDecidedByOpening;
      const auto by_skill = [&] { return random.fraction() < kSkill ? 1.0 : 0.0; };
      samples[{duel(0, 1, decided ? 1 : by_skill()), duel(1, 0, decided ? 1 : 1 - by_skill())}] +=
          {1};
    }
    const Rating rating = lead_in(samples);
    held += std::abs(rating.elo - truth) <= rating.error ? 1 : 0;
  }
  EXPECT_NEAR(held, 950, 20);
}

}  // namespace
}  // namespace ludolab::test
