#include <map>

#include <gmock/gmock.h>

#include "ludolab/core/games/othello/othello.hpp"

#include "support/chi_squared.hpp"
#include "support/designs.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

class DrawnMoves : public testing::TestWithParam<std::string> {};

TEST_P(DrawnMoves, AreLegalAndHaveTheirOdds) {
  const LoadedGame game = load(GetParam());
  Random random(1);
  ChiSquaredTest fairness;
  for (std::uint64_t seed = 0; !fairness.has_enough(); ++seed) {
    const std::vector<AnyState> states = random_states(game, seed, 200);
    for (int sample = 0; sample < 4 && !fairness.has_enough(); ++sample) {
      fairness.add(*game.rules, states[random.below(states.size() - 1)], random);
    }
  }
  fairness.check();
}

INSTANTIATE_TEST_SUITE_P(Variants, DrawnMoves, testing::ValuesIn(variants()), kNameBySpec);
INSTANTIATE_TEST_SUITE_P(CrowdedBoards, DrawnMoves,
                         testing::Values("halma:size=5,pieces=10", "halma:size=7,pieces=15",
                                         "halma:size=15", "halma:size=5,pieces=10,jump=free",
                                         "chinese-checkers:players=6"),
                         kNameBySpec);

TEST(RandomPlay, IsFairInRandomDesigns) {
  Random random(1);
  ChiSquaredTest fairness;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const LoadedGame game = random_design(seed);
    const std::vector<AnyState> states = random_states(game, seed, 200);
    for (int sample = 0; sample < 3; ++sample) {
      fairness.add(*game.rules, states[random.below(states.size() - 1)], random);
    }
  }
  fairness.check();
}

TEST(RandomPlay, BothWaysToTheNthBitAgreeWithALoop) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const std::uint64_t word =
        trial == 0 ? UINT64_MAX : random.next() & (random.next() << trial % 64);
    unsigned rank = 0;
    for_each_bit(word, [&](int bit) {
      EXPECT_EQ(nth_bit(word, rank), bit);
      EXPECT_EQ(nth_bit_portable(word, rank++), bit);
    });
  }
}

/// Adds to `ends` the probability of each final position and length under random play from `state`.
void add_odds(const othello::Othello::State& state, int plies, double odds,
              std::map<std::string, double>& ends) {
  const othello::Othello game;
  if (state.over) {
    ends[game.position_text(state)] += odds;
    ends["plies"] += odds * plies;
  }
  MoveStack stack(game);
  for (const auto moves = stack.legal(state); const auto move : moves) {
    add_odds(after(game, state, move), plies + 1, odds / static_cast<double>(moves.size()), ends);
  }
}

TEST(RandomPlay, OthelloGamesPlayedTogetherEndAsOnesPlayedAlone) {
  constexpr int kGames = 5001;
  const LoadedGame game = load("othello");
  Random random(1);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const std::vector<AnyState> states = random_states(game, seed, 100);
    const auto from = states[states.size() - 1 - seed % 6].as<othello::Othello::State>();
    std::map<std::string, double> expected;
    add_odds(from, 0, 1, expected);
    std::vector games(kGames, from);
    std::map<std::string, double> seen = {
        {"plies", static_cast<double>(othello::Othello::play_out_together(games, random))}};
    for (const othello::Othello::State& end : games) {
      ++seen[othello::Othello::position_text(end)];
    }
    for (const auto& [end, count] : seen) {
      ASSERT_TRUE(expected.contains(end)) << end;
      EXPECT_NEAR(count / kGames, expected[end], 0.04) << end;
    }
  }
}

TEST(Othello, BatchedPerftEqualsThePlainOne) {
  const LoadedGame game = load("othello");
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    for (const AnyState& state : random_states(game, seed, 100)) {
      for (const int depth : {1, 2, 4}) {
        ASSERT_EQ(game.rules->perft(state, depth, LastPly::kCounted),
                  game.rules->perft(state, depth, LastPly::kPlayed));
      }
    }
  }
}

}  // namespace
}  // namespace ludolab::test
