#include <array>
#include <cmath>

#include <gmock/gmock.h>

#include "ludolab/eval/logistic_fit.hpp"

namespace ludolab::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

/// A state is a seed. Its features are random numbers, of very different sizes, and a constant.
class RandomFeatures : public AnyFeatures {
 public:
  [[nodiscard]] std::span<const Feature> declared() const override { return kFeatures; }

  void accumulate(const AnyState& state, Seat seat, double factor,
                  std::span<double> sums) const override {
    Random random(combine(state.as<std::uint64_t>(), seat));
    sums[0] += factor * random.fraction();
    sums[1] += factor * random.fraction() * 1000;
    sums[2] += factor;
  }

  [[nodiscard]] std::unique_ptr<AnyEvaluator> evaluator(
      std::span<const double> /*weights*/) const override {
    return nullptr;
  }

 private:
  static constexpr std::array<Feature, 3> kFeatures = {{{"small"}, {"large"}, {"constant"}}};
};

const RandomFeatures kFeatures;

/// Each position's winner is drawn by the softmax of the true weights.
TrainingSet simulate(int seats, int positions, std::array<double, 2> truth) {
  TrainingSet set(kFeatures, seats);
  Random random(7);
  for (int position = 0; position < positions; ++position) {
    const AnyState state = AnyState::holding(random.next());
    std::pair<double, Seat> best = {-HUGE_VAL, 0};
    for (Seat seat = 0; seat < seats; ++seat) {
      std::array<double, 3> values{};
      kFeatures.accumulate(state, seat, 1, values);
      const double gumbel_noise = -std::log(-std::log(random.fraction()));
      best = std::max(best, {truth[0] * values[0] + truth[1] * values[1] + gumbel_noise, seat});
    }
    set.add(state, Outcome::win(best.second, ""));
  }
  return set;
}

const std::vector<double> kStart = {0, 0, 5};

TEST(LogisticFit, RecoversTheTrueWeightsForAnyNumberOfSeats) {
  for (const int seats : {2, 4}) {
    const TrainingSet set = simulate(seats, 30'000, {2, -0.003});
    const Fit fit = fit_logistic(set, kStart, {});
    EXPECT_THAT(fit.weights, ElementsAre(DoubleNear(2, 0.1), DoubleNear(-0.003, 0.0001), 5));
    EXPECT_THAT(fit.constant, ElementsAre(2));
    EXPECT_NEAR(mean_loss(set, kStart), std::log(seats), 1e-9);
  }
}

TEST(LogisticFit, ComesBackFromAWildStart) {
  const Fit fit = fit_logistic(simulate(2, 30'000, {2, -0.003}), std::vector{-20.0, 0.02, 0.0}, {});
  EXPECT_THAT(fit.weights, ElementsAre(DoubleNear(2, 0.2), DoubleNear(-0.003, 0.0002), 0));
}

TEST(LogisticFit, StaysFiniteWhenAFeatureDecidesEveryGame) {
  const Fit fit = fit_logistic(simulate(2, 200, {1e9, 0}), kStart, {});
  EXPECT_THAT(fit.weights[0], testing::AllOf(testing::Gt(2), testing::Lt(100)));
}

TEST(LogisticFit, LeavesFrozenWeightsAndIgnoresTheThreadCount) {
  const TrainingSet set = simulate(2, 2000, {2, -0.003});
  const Fit fit = fit_logistic(set, kStart, {.frozen = {0}, .threads = 1});
  EXPECT_THAT(fit.weights, ElementsAre(0, testing::Lt(-0.002), 5));
  EXPECT_EQ(fit_logistic(set, kStart, {.frozen = {0}, .threads = 3}).weights, fit.weights);
}

}  // namespace
}  // namespace ludolab::test
