#include <algorithm>
#include <numeric>
#include <valarray>

#include <gmock/gmock.h>

#include "ludolab/rl/search/batched_search.hpp"
#include "ludolab/rl/vector_env.hpp"

#include "support/games.hpp"

// The Python tests compare these classes with plain references. Here the sanitizers watch them.
namespace ludolab::test {
namespace {

/// A network whose predictions are a hash of the observation.
rl::Network hashing_network(const rl::Encoding& encoding) {
  return [&encoding](const rl::Leaves& leaves) {
    std::vector<float> observations(leaves.size() * encoding.observation_size());
    leaves.observe(observations);
    std::vector<float> logits;
    std::vector<float> values;
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
      const float* const row = &observations[leaf * encoding.observation_size()];
      Random random(std::hash<std::string_view>()(
          {reinterpret_cast<const char*>(row), encoding.observation_size() * sizeof(float)}));
      const auto draw = [&] { return static_cast<float>(random.fraction()); };
      std::generate_n(std::back_inserter(logits), encoding.actions(), draw);
      std::generate_n(std::back_inserter(values), encoding.seats(), draw);
    }
    leaves.back_up(logits, values);
  };
}

class BatchedPlay : public testing::TestWithParam<std::string> {
 protected:
  const LoadedGame game_ = load(GetParam());
  const std::shared_ptr<const rl::Encoding> encoding_ = game_.make_encoding();
};

TEST_P(BatchedPlay, SelfPlayDoesNotDependOnTheBatchOrTheThreads) {
  for (const rl::Algorithm algorithm : {rl::Algorithm::kPuct, rl::Algorithm::kGumbel}) {
    const auto play = [&](std::size_t batch_size, int threads) {
      return rl::BatchedSearch{*encoding_,
                               hashing_network(*encoding_),
                               {.algorithm = algorithm, .simulations = 6, .root_noise = true},
                               batch_size,
                               threads}
          .self_play({.games = 3, .max_plies = 24, .opening_plies = 4});
    };
    const rl::Positions alone = play(1, 1);
    const rl::Positions together = play(2, 2);
    EXPECT_EQ(together.actions, alone.actions);
    EXPECT_EQ(together.legal_policies, alone.legal_policies);
    EXPECT_EQ(together.values, alone.values);
    ASSERT_FALSE(alone.actions.empty());
    EXPECT_NEAR(std::reduce(alone.legal_policies.begin(), alone.legal_policies.end(), 0.0),
                static_cast<double>(alone.actions.size()), 1e-3);
  }
}

TEST_P(BatchedPlay, TheEnvironmentRestartsGamesAtThePlyCap) {
  constexpr std::size_t kGames = 3;
  rl::VectorEnv env(encoding_, {.games = kGames, .threads = 2, .max_plies = 40});
  std::vector<float> observations(kGames * encoding_->observation_size());
  std::valarray<bool> masks(kGames * encoding_->actions());
  std::vector<float> rewards(kGames * encoding_->seats());
  std::array<std::int32_t, kGames> to_move{};
  std::array<bool, kGames> done{};
  std::array<bool, kGames> truncated{};
  const rl::StepArrays out{observations, {std::begin(masks), masks.size()}, to_move, rewards, done,
                           truncated};
  env.reset(out);
  double points = 0;
  for (int step = 0; step < 80; ++step) {
    std::array<std::int64_t, kGames> actions{};
    env.random_actions(actions);
    ASSERT_TRUE(masks[actions[0]]);
    env.step(actions, out);
    const double given = std::reduce(rewards.begin(), rewards.end(), 0.0);
    ASSERT_NEAR(given, static_cast<double>(std::ranges::count(done, true)), 1e-5);
    ASSERT_LT(env.line(0).moves().size(), 40);
    points += given;
  }
  EXPECT_GT(points, 2 * kGames - 0.01);
}

INSTANTIATE_TEST_SUITE_P(, BatchedPlay,
                         testing::Values("connect-four", "tab", "xiangqi", "entropy",
                                         "high-voltage:players=3", "chinese-checkers:players=6"),
                         kNameBySpec);

}  // namespace
}  // namespace ludolab::test
