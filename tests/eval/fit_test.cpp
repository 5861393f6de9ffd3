#include <cmath>

#include <gmock/gmock.h>

#include "ludolab/eval/fit/logistic_fit.hpp"

namespace ludolab::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

/// A state is a seed. Its features are random numbers of very different sizes, a constant, and one
/// of the first three entries of a table.
class RandomFeatures : public AnyFeatures {
 public:
  [[nodiscard]] std::span<const Feature> declared() const override { return kFeatures; }
  [[nodiscard]] WeightLayout weight_layout() const override { return {kFeatures, kTables, 2}; }

  [[nodiscard]] double progress(const AnyState& state) const override {
    return Random(state.as<std::uint64_t>()).fraction();
  }

  void accumulate(const AnyState& state, Seat seat, double factor,
                  std::span<double> sums) const override {
    Random random(combine(state.as<std::uint64_t>(), seat));
    sums[0] += factor * random.fraction();
    sums[1] += factor * random.fraction() * 1000;
    sums[2] += factor;
  }

  void append_entries(const AnyState& state, Seat seat,
                      std::vector<EntryCount>& entries) const override {
    entries.push_back({Random(combine(state.as<std::uint64_t>(), 9 + seat)).below(3), 2});
  }

  [[nodiscard]] std::unique_ptr<AnyEvaluator> evaluator(SharedWeights /*weights*/) const override {
    return nullptr;
  }
  [[nodiscard]] const InputLayout& input_layout() const override { return no_inputs_; }
  [[nodiscard]] Seat write_inputs(const AnyState& /*state*/, InputBits /*bits*/) const override {
    return 0;
  }

 private:
  static constexpr std::array<Feature, 3> kFeatures = {{{"small"}, {"large"}, {"constant"}}};
  static constexpr std::array<FeatureTable, 1> kTables = {{{"table", 4}}};

  InputLayout no_inputs_{"", 2};
};

const RandomFeatures kFeatures;
const WeightLayout kLayout = kFeatures.weight_layout();

/// Each position's winner is drawn by the softmax of the true weights.
class Simulation {
 public:
  Simulation(int seats, int positions, const std::vector<double>& truth, std::uint64_t seed = 7)
      : sets_(20, TrainingSet(kFeatures, seats, kLayout.is_plain(truth))) {
    Random random(seed);
    for (int position = 0; position < positions; ++position) {
      const AnyState state = AnyState::holding(random.next());
      std::pair<double, Seat> best = {-HUGE_VAL, 0};
      for (Seat seat = 0; seat < seats; ++seat) {
        const double gumbel_noise = -std::log(-std::log(random.fraction()));
        best = std::max(best, {strength(state, seat, truth) + gumbel_noise, seat});
      }
      sets_[position % sets_.size()].add(state, Outcome::win(best.second, "").shares(seats));
    }
  }

  [[nodiscard]] TrainingSets sets() const {
    TrainingSets list;
    for (const TrainingSet& set : sets_) {
      list.push_back(&set);
    }
    return list;
  }

  [[nodiscard]] Fit fit(const std::vector<double>& start, const FitSettings& settings = {}) const {
    return fit_logistic(kLayout, sets(), {}, start, settings);
  }

 private:
  static double strength(const AnyState& state, Seat seat, const std::vector<double>& weights) {
    std::array<double, 7> values{};
    std::vector<EntryCount> entries;
    kFeatures.accumulate(state, seat, 1, values);
    kFeatures.append_entries(state, seat, entries);
    values[3 + entries[0].entry] = entries[0].times;
    const double progress = kFeatures.progress(state);
    double sum = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
      sum += values[row] * kLayout.weight(weights, row, progress);
    }
    return sum;
  }

  std::vector<TrainingSet> sets_;
};

const std::vector<double> kStart = {0, 0, 5};
const std::vector<double> kFullTruth = {0.5,  2.5, -0.002, -0.002, 0,   0, 0.6,
                                        -0.2, 0,   0,      -0.6,   0.2, 0, 0};

TEST(LogisticFit, RecoversTheTrueWeightsForAnyNumberOfSeats) {
  for (const int seats : {2, 4}) {
    const Simulation data(seats, 30'000, {2, -0.003, 0});
    const Fit fit = data.fit(kStart);
    EXPECT_THAT(fit.weights, ElementsAre(DoubleNear(2, 0.1), DoubleNear(-0.003, 0.00015), 5));
    EXPECT_THAT(fit.constant, ElementsAre(2));
    EXPECT_NEAR(mean_loss(kLayout, data.sets(), kStart), std::log(seats), 1e-9);
  }
}

TEST(LogisticFit, RecoversPhasesAndTables) {
  for (const int seats : {2, 3}) {
    const Fit fit =
        Simulation(seats, 60'000, kFullTruth).fit(std::vector<double>(14), {.ridge = 1});
    EXPECT_THAT(fit.weights, testing::Pointwise(DoubleNear(0.2), kFullTruth));
    EXPECT_NEAR(fit.weights[6], 0.6, 0.05);
    EXPECT_EQ(fit.weights[12], 0) << "an entry that never occurs";
  }
}

TEST(LogisticFit, StopsBeforeTheHeldOutLossRises) {
  std::vector<double> opposite = kFullTruth;
  std::ranges::transform(opposite.begin() + 6, opposite.end(), opposite.begin() + 6, std::negate());
  const Simulation data(2, 3000, kFullTruth);
  const Simulation held_out(2, 3000, opposite, 8);
  const Fit fit = fit_logistic(kLayout, data.sets(), held_out.sets(), std::vector<double>(14), {});
  EXPECT_GT(fit.weights[1], 1);
  EXPECT_THAT(std::span(fit.weights).subspan(6), testing::Each(0));
}

TEST(LogisticFit, ComesBackFromAWildStart) {
  const Fit fit = Simulation(2, 30'000, {2, -0.003, 0}).fit({-20, 0.02, 0});
  EXPECT_THAT(fit.weights, ElementsAre(DoubleNear(2, 0.2), DoubleNear(-0.003, 0.0002), 0));
}

TEST(LogisticFit, StaysFiniteWhenAFeatureDecidesEveryGame) {
  const Fit fit = Simulation(2, 200, {1e9, 0, 0}).fit(kStart);
  EXPECT_THAT(fit.weights[0], testing::AllOf(testing::Gt(2), testing::Lt(100)));
}

TEST(LogisticFit, LeavesFrozenWeightsAndIgnoresTheThreadCount) {
  const Simulation data(2, 2000, kFullTruth);
  const std::vector<double> start(14, 0.001);
  const Fit fit = data.fit(start, {.frozen = {0, 3}, .threads = 1});
  for (const int index : {0, 1, 6, 7}) {
    EXPECT_EQ(fit.weights[index], 0.001);
  }
  EXPECT_LT(fit.weights[2], -0.001);
  EXPECT_LT(fit.weights[10], -0.2);
  EXPECT_EQ(data.fit(start, {.frozen = {0, 3}, .threads = 3}).weights, fit.weights);
}

}  // namespace
}  // namespace ludolab::test
