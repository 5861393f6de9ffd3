#include "ludolab/stats/ratings.hpp"

#include <algorithm>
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

/// Zermelo's iteration, which never updates the anchors. `points[a][b]` are a's points against b.
std::vector<double> zermelo_elos(const std::vector<std::vector<double>>& points,
                                 const std::vector<Anchor>& anchors) {
  const auto players = static_cast<int>(points.size());
  std::vector<double> strengths(players, std::pow(10, anchors.front().elo / 400));
  for (const Anchor& anchor : anchors) {
    strengths[anchor.player] = std::pow(10, anchor.elo / 400);
  }
  for (int step = 0; step < 500 * players; ++step) {
    const int player = step % players;
    double won = 0;
    double exposure = 0;
    for (int rival = 0; rival < players; ++rival) {
      won += points[player][rival];
      exposure +=
          (points[player][rival] + points[rival][player]) / (strengths[player] + strengths[rival]);
    }
    if (std::ranges::count(anchors, player, &Anchor::player) == 0) {
      strengths[player] = won / exposure;
    }
  }
  for (double& strength : strengths) {
    strength = 400 * std::log10(strength);
  }
  return strengths;
}

TEST(Ratings, SeveralAnchorsAgreeWithZermelosIteration) {
  constexpr int kPlayers = 6;
  Random random(1);
  std::vector<Anchor> anchors;
  for (const int anchored : {4, 0, 2, 5, 1, 3}) {
    anchors.push_back({anchored, 1000 + 800 * random.fraction()});
    std::vector points(kPlayers, std::vector<double>(kPlayers));
    SampleCounts samples;
    for (int winner = 0; winner < kPlayers; ++winner) {
      for (int loser = 0; loser < kPlayers; ++loser) {
        if (winner != loser) {
          points[winner][loser] = std::ceil(30 * random.fraction());
          samples[{duel(winner, loser, 1)}] = {points[winner][loser]};
        }
      }
    }
    const Ratings ratings(samples, kPlayers, 0, anchors);
    for (int player = 0; const double elo : zermelo_elos(points, anchors)) {
      EXPECT_NEAR(ratings.of(player++, {}).elo, elo, 1e-4);
    }
    EXPECT_EQ(ratings.of(anchored, {}).error, 0);
  }
}

TEST(Ratings, GamesAgainstEachAnchorNarrowTheError) {
  const SampleCounts samples = {{{duel(0, 1, 1)}, {750}},
                                {{duel(0, 1, 0)}, {250}},
                                {{duel(0, 2, 1)}, {250}},
                                {{duel(0, 2, 0)}, {750}}};
  const double lead = 400 * std::log10(3.0);
  const Rating rating =
      Ratings(samples, 3, 0, std::vector<Anchor>{{1, 0}, {2, 2 * lead}}).of(0, {});
  EXPECT_NEAR(rating.elo, lead, 1e-6);
  EXPECT_NEAR(rating.error, 1.96 * 400 / std::log(10) / std::sqrt(2000 * 0.75 * 0.25), 0.05);
}

TEST(Ratings, APlayerBetweenTwoAnchorsNeedsNoPrior) {
  const SampleCounts samples = {{{duel(0, 1, 1)}, {30}}, {{duel(0, 2, 0)}, {30}}};
  for (const double top : {600, 10'000}) {
    const std::vector<Anchor> anchors = {{1, 0}, {2, top}};
    EXPECT_THAT(unbeaten_group(samples, 3, anchors), testing::IsEmpty());
    EXPECT_NEAR(Ratings(samples, 3, 0, anchors).of(0, {}).elo, top / 2, 0.5);
  }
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
