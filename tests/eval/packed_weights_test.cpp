#include <gmock/gmock.h>

#include "ludolab/eval/games/othello/features.hpp"
#include "ludolab/eval/games/xiangqi/features.hpp"
#include "ludolab/eval/linear/linear_evaluator.hpp"

#include "support/games.hpp"

namespace ludolab::test {
namespace {

template <class G, class F>
void expect_plain_values(std::string_view name, const std::vector<double>& weights,
                         double tolerance) {
  const LoadedGame game = load(name);
  const G rules;
  const F features(rules);
  const LinearEvaluator<G, F> plain(rules, features, weights);
  const auto evaluator = game.features->evaluator(Weights{.values = weights});
  for (int seed = 0; seed < 20; ++seed) {
    for (const AnyState& state : random_states(game, seed, 400)) {
      const SeatValues expected = plain.value(state.as<StateOf<G>>());
      ASSERT_THAT(evaluator->value(state),
                  testing::Pointwise(testing::DoubleNear(tolerance), expected))
          << game.rules->position_text(state);
    }
  }
}

template <class G, class F>
void expect_plain_values(std::string_view name) {
  std::vector<double> weights = load(name).weights("default:linear").values;
  ASSERT_TRUE(F::Packed::suits(weights));
  expect_plain_values<G, F>(name, weights, 5e-5);
  // The largest sums that fixed point has to hold.
  expect_plain_values<G, F>(name, std::vector<double>(weights.size(), -64), 1e-3);
  // One huge weight does not cost the others their precision.
  weights.back() = 1e6;
  expect_plain_values<G, F>(name, weights, 5e-5);
}

TEST(PackedWeights, GiveOthellosPlainValues) {
  expect_plain_values<othello::Othello, othello::Features>("othello");
}

TEST(PackedWeights, GiveXiangqisPlainValues) {
  expect_plain_values<xiangqi::Xiangqi, xiangqi::Features>("xiangqi");
}

template <class Reader>
void expect_codes_in_base_three() {
  Random random(1);
  const auto reader = std::make_unique<Reader>();
  std::vector<std::vector<int>> patterns(othello::PatternCodes().size());
  for (std::size_t index = 0; index < patterns.size(); ++index) {
    patterns[index].resize(1 + random.below(index < 32 ? 10 : 8));
    std::ranges::generate(patterns[index], [&] { return random.below(64); });
    reader->add_pattern(index, patterns[index]);
  }
  for (int board = 0; board < 200; ++board) {
    const othello::Discs own = random.next() & random.next();
    const othello::Discs enemy = random.next() & ~own;
    const othello::PatternCodes codes = reader->read(own, enemy);
    for (std::size_t index = 0; index < patterns.size(); ++index) {
      std::uint64_t code = 0;
      for (std::uint64_t power = 1; const int cell : patterns[index]) {
        code += power * (((own >> cell) & 1) + 2 * ((enemy >> cell) & 1));
        power *= 3;
      }
      ASSERT_EQ(codes[index], code);
    }
  }
}

TEST(PatternCodes, AreTheCellsInBaseThree) {
  expect_codes_in_base_three<othello::CodesByRows>();
  expect_codes_in_base_three<othello::CodeReader>();
}

}  // namespace
}  // namespace ludolab::test
