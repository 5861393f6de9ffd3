#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/eval/nnue/kernels.hpp"
#include "ludolab/search/alphabeta/alphabeta.hpp"
#include "ludolab/search/baselines.hpp"
#include "ludolab/search/mcts/mcts.hpp"

#include "support/erased_kernels.hpp"
#include "support/networks.hpp"

namespace ludolab::test {
namespace {

/// The network's formula from the manual, in real numbers.
double plain_strength(const LoadedGame& game, const NetworkParameters& network,
                      const AnyState& state, Seat seat) {
  const Seat turn = game.features->active_inputs(state).turn;
  const int seats = game.rules->seats();
  const std::size_t head = turn < 0 ? 0 : (seat - turn + seats) % seats;
  const double place =
      std::clamp(game.features->progress(state), 0.0, 1.0) * (network.phases - 1.0);
  std::vector<double> sums(network.hidden_bias.begin(), network.hidden_bias.end());
  for (const std::uint32_t input : inputs_of(game, state, seat)) {
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
      sums[unit] += network.hidden_weights.at(input * network.units + unit);
    }
  }
  double strength = 0;
  for (std::size_t phase = 0; phase < network.phases; ++phase) {
    const std::size_t row = head * network.phases + phase;
    double output = network.output_bias[row];
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
      output += std::pow(std::clamp(sums[unit], 0.0, 1.0), 2) *
                network.output_weights[row * network.units + unit];
    }
    strength += output * std::max(1 - std::abs(place - phase), 0.0);
  }
  return strength;
}

/// Compares each value that a search asks for with that of an evaluator that has seen nothing yet.
class CheckedEvaluator final : public AnyEvaluator {
 public:
  CheckedEvaluator(const AnyEvaluator& unused, int& checks)
      : unused_(unused), incremental_(unused.clone()), checks_(checks) {}

  [[nodiscard]] std::unique_ptr<AnyEvaluator> clone() const override {
    return std::make_unique<CheckedEvaluator>(unused_, checks_);
  }
  void reset(const AnyState& state) override {
    incremental_->reset(state);
    depth_ = 0;
  }
  void push(const AnyState& from, AnyMove move, const AnyState& to) override {
    incremental_->push(from, move, to);
    ++depth_;
  }
  void pop() override {
    incremental_->pop();
    EXPECT_GE(--depth_, 0);
  }
  SeatValues value(const AnyState& state) override {
    const SeatValues strengths = incremental_->value(state);
    EXPECT_EQ(strengths, unused_.clone()->value(state));
    ++checks_;
    return strengths;
  }
  [[nodiscard]] int prior(const AnyState& state, AnyMove move) const override {
    return incremental_->prior(state, move);
  }
  [[nodiscard]] double progress(const AnyState& state) const override {
    return incremental_->progress(state);
  }

 private:
  const AnyEvaluator& unused_;
  std::unique_ptr<AnyEvaluator> incremental_;
  int depth_ = 0;
  int& checks_;
};

class EveryNetwork : public testing::TestWithParam<std::string> {
 protected:
  template <class S>
  void expect_fresh_values_in(const std::vector<std::pair<std::string, std::string>>& settings) {
    Options options(S::info().name, S::info().options);
    for (const auto& [name, value] : settings) {
      options.set(name, value);
    }
    const auto unused = game_.features->evaluator(weights_);
    int checks = 0;
    CheckedEvaluator checked(*unused, checks);
    S search({*game_.rules, checked, erased_kernels()}, options);
    const Line line = sample_positions(*game_.rules, 1, 1, 4).at(0);
    Random random(1);
    search.choose({line.state(), line.start(), line.moves(), random, {.nodes = 400}, {}, 1});
    EXPECT_GT(checks, 0) << S::info().name;
  }

  const LoadedGame game_ = load(GetParam());
  /// The units fill no whole block, so that the padding is used.
  const Weights weights_ = random_network(game_, 40);
};

TEST_P(EveryNetwork, EvaluatesByItsFormula) {
  const auto evaluator = game_.features->evaluator(weights_);
  const auto linear = game_.features->evaluator(Weights{.values = weights_.values});
  const std::vector<AnyState> states = random_states(game_, 1, 80);
  for (const AnyState& state : std::span(states).first(states.size() - 1)) {
    const SeatValues strengths = evaluator->value(state);
    for (Seat seat = 0; seat < game_.rules->seats(); ++seat) {
      ASSERT_NEAR(strengths[seat] - linear->value(state)[seat],
                  plain_strength(game_, weights_.network->parameters(), state, seat), 0.1);
    }
  }
}

TEST_P(EveryNetwork, GivesEverySearchTheValuesOfAFreshEvaluation) {
  expect_fresh_values_in<GreedySearch>({});
  expect_fresh_values_in<Expectimax>({{"hash", "1"}, {"prune", "star2"}, {"width", "3"}});
  expect_fresh_values_in<Expectimax>({{"model", "maxn"}, {"width", "2"}, {"samples", "2"}});
  expect_fresh_values_in<Mcts>({{"hash", "1"}, {"rollout", "2"}, {"puct", "0.1"}});
  if (!game_.rules->has_chance()) {
    expect_fresh_values_in<AlphaBeta>({{"hash", "1"},
                                       {"model", "brs"},
                                       {"width", "2"},
                                       {"leaf_width", "2"},
                                       {"null_move", "1"},
                                       {"eval_cache", "true"},
                                       {"mpc", "1"}});
  }
}

TEST_P(EveryNetwork, StaysExactDeeperThanItsSlots) {
  const auto unused = game_.features->evaluator(weights_);
  int checks = 0;
  CheckedEvaluator checked(*unused, checks);
  const std::vector<AnyState> states = random_states(game_, 2, 100);
  for (std::size_t ply = 1; ply + 1 < states.size(); ++ply) {
    checked.push(states[ply - 1], {}, states[ply]);
    std::ignore = ply % 3 == 0 ? SeatValues() : checked.value(states[ply]);
  }
  for (std::size_t ply = states.size() - 2; ply > 0; --ply) {
    checked.pop();
    checked.value(states[ply - 1]);
  }
}

TEST_P(EveryNetwork, ReadsBackFromItsBytes) {
  const ModelFormat format = game_.model_format();
  Weights weights = weights_;
  weights.calibration = {.slopes = {1, 1.1, 1.2, 1.3, 1.4}, .growth = -0.1};
  const Weights back = format.parse(format.bytes(weights), "bytes");
  EXPECT_TRUE(back.plays_as(weights));
  EXPECT_EQ(back.calibration, weights.calibration);
  EXPECT_EQ(format.hash(back), format.hash(weights));
  EXPECT_NE(format.hash(back), format.hash(weights_));
  EXPECT_NE(format.hash(weights_), format.hash(random_network(game_, 40, 2)));
}

INSTANTIATE_TEST_SUITE_P(Variants, EveryNetwork, testing::ValuesIn(variants()), kNameBySpec);

/// The inputs of every position after some plies, under one symmetry.
std::set<std::vector<std::uint32_t>> inputs_after(const LoadedGame& game, const AnyState& state,
                                                  int plies, std::size_t symmetry) {
  if (plies == 0) {
    return {inputs_of(game, state, 1, symmetry)};
  }
  std::set<std::vector<std::uint32_t>> all;
  for (const AnyMove move : game.rules->legal_moves(state)) {
    all.merge(inputs_after(game, after(*game.rules, state, move), plies - 1, symmetry));
  }
  return all;
}

TEST(Inputs, ASymmetryMapsTheReachablePositionsOntoThemselves) {
  for (const auto& [spec, symmetries, plies] : std::vector<std::tuple<std::string, int, int>>{
           {"xiangqi", 2, 2},
           {"halma", 2, 2},
           {"chinese-checkers", 2, 2},
           {"baraonda", 6, 1},
           {"entropy:size=5", 8, 5},
           {"morris", 8, 3},
           {"breakthrough", 2, 3},
           {"yavalath", 12, 2},
           // A mirror would reverse the order of play, or swap pieces that differ.
           {"chinese-checkers:players=3", 1, 1},
           {"halma:players=4", 1, 1},
           {"salta", 1, 1}}) {
    const LoadedGame game = load(spec);
    ASSERT_EQ(game.features->input_layout().symmetries().size(), symmetries) << spec;
    const Line line = line_of(game, "");
    for (int symmetry = 1; symmetry < symmetries; ++symmetry) {
      EXPECT_EQ(inputs_after(game, line.state(), plies, symmetry),
                inputs_after(game, line.state(), plies, 0))
          << spec << symmetry;
    }
  }
}

TEST(Inputs, OthellosSymmetriesAreThoseOfTheBoard) {
  const LoadedGame game = load("othello");
  const AnyState state = line_of(game, "", "f5 d6 c3 d3 c4 f4 c5").state();
  const std::string text = game.rules->position_text(state);
  std::set<std::vector<std::uint32_t>> by_symmetry;
  std::set<std::vector<std::uint32_t>> by_text;
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    std::string image = text;
    for (int cell = 0; cell < 64; ++cell) {
      const int turned = symmetry < 4 ? cell : cell % 8 * 8 + cell / 8;
      image[turned ^ (symmetry % 2 * 7) ^ (symmetry / 2 % 2 * 56)] = text[cell];
    }
    by_text.insert(inputs_of(game, game.rules->parse_position(image), 0));
    by_symmetry.insert(inputs_of(game, state, 0, symmetry));
  }
  EXPECT_THAT(by_symmetry, testing::SizeIs(8));
  EXPECT_EQ(by_symmetry, by_text);
}

TEST(Inputs, SeatsThatStartAlikeSeeTheSame) {
  for (const char* spec : {"xiangqi", "halma", "halma:players=4", "chinese-checkers:players=3",
                           "chinese-checkers:players=6", "baraonda", "salta", "chelma"}) {
    const LoadedGame game = load(spec);
    const AnyState start = game.rules->start();
    for (Seat seat = 1; seat < game.rules->seats(); ++seat) {
      EXPECT_EQ(inputs_of(game, start, seat), inputs_of(game, start, 0)) << spec << seat;
    }
  }
  const LoadedGame xiangqi = load("xiangqi");
  EXPECT_THAT(inputs_of(xiangqi, xiangqi.rules->start(), 0), testing::SizeIs(32));
}

template <class Kernel>
void expect_the_portable_numbers() {
  Random random(3);
  for (std::size_t units = 32; units <= 512; units += 32) {
    // The hidden rows are large enough to wrap round, and the output rows as large as may be.
    AlignedVector<std::int16_t> rows(12 * units);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const int most = index < 2 * units ? 60 : (index % 5 == 0 ? 20'000 : 100);
      rows[index] = static_cast<std::int16_t>(static_cast<int>(random.below(2 * most + 1)) - most);
    }
    const std::vector<std::uint32_t> bits = {0, 1, 2, 3, 4, 5, 6, 7};
    const std::vector<std::uint32_t> perspective = {7, 6, 5, InputLayout::kUnseen, 3, 2, 1, 0};
    AlignedVector<std::int16_t> expected(units);
    AlignedVector<std::int16_t> found(units);
    nnue::Update update{units,
                        &rows[2 * units],
                        expected.data(),
                        std::span(bits).first(units / 32 % 6),
                        std::span(bits).last(units / 32 % 4),
                        perspective.data(),
                        &rows[3 * units],
                        rows.data()};
    const nnue::PhaseProducts products = nnue::PortableKernel::apply(update);
    update.after = found.data();
    EXPECT_EQ(Kernel::apply(update), products);
    EXPECT_EQ(found, expected);
  }
}

TEST(NetworkKernels, GiveTheNumbersOfThePortableOne) {
#if defined(LUDOLAB_AVX512_KERNELS)
  expect_the_portable_numbers<nnue::Avx512Kernel>();
#endif
#if defined(LUDOLAB_AVX512_KERNELS) || defined(LUDOLAB_AVX2_KERNELS)
  expect_the_portable_numbers<nnue::Avx2Kernel>();
#elif defined(LUDOLAB_NEON_KERNELS)
  expect_the_portable_numbers<nnue::NeonKernel>();
#else
  GTEST_SKIP() << "this build has only the portable kernel";
#endif
}

}  // namespace
}  // namespace ludolab::test
