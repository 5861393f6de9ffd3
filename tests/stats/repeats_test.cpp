#include <cmath>
#include <functional>

#include <gmock/gmock.h>

#include "ludolab/selfplay/log/scoreboard.hpp"
#include "ludolab/util/random.hpp"

// These tests simulate seeded matches in which games repeat, by chance or through determinism.
namespace ludolab::test {
namespace {

struct SimulatedGame {
  std::uint64_t opening;
  std::uint64_t play;  ///< stands for all the moves after the opening
  bool first_player_wins;
};

/// The inputs of a simulated game. `fixed` is the same whenever a match has this opening and this
/// seating.
struct GameInputs {
  double score;  ///< the first player's true expected score
  std::uint64_t opening;
  Random& fresh;
  Random fixed;
};

struct Scenario {
  std::string name;
  std::uint64_t openings;
  std::function<SimulatedGame(GameInputs&)> play;
  bool can_decide = true;  ///< whether the effective sample size keeps growing
};

SimulatedGame few_short_games(GameInputs& game) {
  return {game.opening, game.fresh.next() % 3, game.fresh.fraction() < game.score};
}

SimulatedGame often_forfeits(GameInputs& game) {
  constexpr double kForfeits = 0.35;
  if (game.fresh.fraction() < kForfeits) {
    return {game.opening, 0, false};
  }
  return {game.opening, game.fresh.next(), game.fresh.fraction() < game.score / (1 - kForfeits)};
}

SimulatedGame deterministic(GameInputs& game) {
  return {game.opening, game.fixed.next(), game.fixed.fraction() < game.score};
}

/// The deterministic player always wins with the same moves.
SimulatedGame one_is_random(GameInputs& game) {
  const bool is_trapped = game.fresh.fraction() < game.score;
  return {game.opening, is_trapped ? 0 : game.fresh.next(), is_trapped};
}

GameRecord record_of(std::int64_t index, const SimulatedGame& game) {
  const int seat = static_cast<int>(index % 2);
  return {.slot = {index, index / 2, index / 2, {seat, 1 - seat}},
          .seed = static_cast<std::uint64_t>(index) + 1,
          .opening_plies = 1,
          .plies = {{std::to_string(game.opening), 0}, {std::to_string(game.play), 1}},
          .winners = static_cast<std::uint8_t>(1U << (game.first_player_wins ? seat : 1 - seat))};
}

double elo_of(double score) { return 400 * std::log10(score / (1 - score)); }

Scoreboard simulate(const Scenario& scenario, double score, std::int64_t games,
                    const std::optional<Sprt>& sprt, Random& random) {
  Scoreboard board({.kind = "tournament",
                    .settings = {.games = games},
                    .players = {{"a"}, {"b"}},
                    .sprt = sprt});
  const std::uint64_t match = random.next();
  for (std::int64_t index = 0; index < games && !board.is_over(); ++index) {
    const std::uint64_t opening = index / 2 % scenario.openings;
    GameInputs game{score, opening, random, Random(combine(combine(match, opening), index % 2))};
    board.add(record_of(index, scenario.play(game)));
  }
  return board;
}

class RepeatedGames : public testing::TestWithParam<Scenario> {
 protected:
  static constexpr int kMatches = 400;
  static constexpr double kAhead = 0.6;

  Random random_{1};
};

TEST_P(RepeatedGames, EloAgreesWithTheScoreAndItsIntervalHolds) {
  int held = 0;
  for (int match = 0; match < kMatches; ++match) {
    const Scoreboard board = simulate(GetParam(), kAhead, 200, {}, random_);
    const Rating rating = board.standings().ratings().of(0, Anchor{1});
    ASSERT_NEAR(rating.elo, elo_of(board.standings().rows()[0].score()), 1e-6);
    held += std::abs(rating.elo - elo_of(kAhead)) <= rating.error ? 1 : 0;
  }
  RecordProperty("held", held);
  EXPECT_THAT(held, testing::AllOf(testing::Ge(0.92 * kMatches), testing::Le(0.99 * kMatches)));
}

TEST_P(RepeatedGames, TheSprtKeepsItsErrorRates) {
  const Sprt test{.elo1 = elo_of(kAhead), .model = Sprt::Model::kLogistic};
  for (const auto& [score, right] :
       {std::pair(0.5, Sprt::Verdict::kH0), {kAhead, Sprt::Verdict::kH1}}) {
    std::map<Sprt::Verdict, int> verdicts;
    for (int match = 0; match < kMatches; ++match) {
      ++verdicts[simulate(GetParam(), score, 5000, test, random_).verdict()];
    }
    const int wrong = kMatches - verdicts[right] - verdicts[Sprt::Verdict::kUndecided];
    RecordProperty(std::string("wrong_under_") + std::string(name_of(right)), wrong);
    EXPECT_LE(wrong, 0.08 * kMatches);
    EXPECT_EQ(verdicts[Sprt::Verdict::kUndecided] == 0, GetParam().can_decide);
  }
}

INSTANTIATE_TEST_SUITE_P(, RepeatedGames,
                         testing::Values(Scenario{"RandomAgentsFromOneOpening", 1, few_short_games},
                                         Scenario{"FrequentForfeits", 1, often_forfeits},
                                         Scenario{"FrequentForfeitsOnABook", 30, often_forfeits},
                                         Scenario{"DeterministicOnAShortBook", 20, deterministic,
                                                  false},
                                         Scenario{"DeterministicAgainstRandom", 1, one_is_random}),
                         [](const auto& test) { return test.param.name; });

TEST(ForcedRepeats, ChangeNeitherTheIntervalNorTheRatio) {
  const Scenario scenario{"", 8, deterministic};
  for (const double score : {0.6, 1.0}) {
    const auto after = [&](std::int64_t games) {
      Random random(2);
      const Scoreboard board = simulate(scenario, score, games, Sprt{.elo1 = 1}, random);
      const Rating rating = board.standings().ratings().of(0, Anchor{1});
      return std::vector{rating.elo, rating.error, board.llr()};
    };
    EXPECT_THAT(after(320), testing::Pointwise(testing::DoubleNear(1e-6), after(16)));
  }
}

TEST(ForcedRepeats, EndAnSprtThatCannotReachAVerdict) {
  const Scenario scenario{"", 3, [](GameInputs& game) {
                            return game.opening == 0 ? deterministic(game) : few_short_games(game);
                          }};
  Random random(2);
  const Scoreboard board = simulate(scenario, 0.5, 100'000, Sprt{.elo1 = 1}, random);
  EXPECT_EQ(board.verdict(), Sprt::Verdict::kUndecided);
  EXPECT_LT(board.standings().games(), 1000);
}

TEST(ImportedResults, WithoutMovesAreIndependent) {
  constexpr int kMatches = 400;
  Random random(1);
  int held = 0;
  for (int match = 0; match < kMatches; ++match) {
    Scoreboard board({.kind = "import", .settings = {.games = 100}, .players = {{"a"}, {"b"}}});
    for (std::int64_t index = 0; index < 100; ++index) {
      board.add({.slot = {index, index, index, {0, 1}},
                 .winners = static_cast<std::uint8_t>(random.fraction() < 0.8 ? 1 : 2)});
    }
    const Rating rating = board.standings().ratings().of(0, Anchor{1});
    held += std::abs(rating.elo - elo_of(0.8)) <= rating.error ? 1 : 0;
  }
  RecordProperty("held", held);
  EXPECT_NEAR(held, 0.95 * kMatches, 0.03 * kMatches);
}

}  // namespace
}  // namespace ludolab::test
