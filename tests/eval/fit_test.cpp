#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include "ludolab/eval/fit/bootstrap.hpp"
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

/// Each position's winner is drawn by the softmax of the true weights. A position that is
/// repeated, up to `most_repeats` times, is a cluster with no more information than one has.
class Simulation {
 public:
  Simulation(int seats, int positions, const std::vector<double>& truth, std::uint64_t seed = 7,
             int most_repeats = 1)
      : sets_(20, TrainingSet(kFeatures, seats, kLayout.is_plain(truth))) {
    Random random(seed);
    for (int position = 0; position < positions; ++position) {
      const AnyState state = AnyState::holding(random.next());
      std::pair<double, Seat> best = {-HUGE_VAL, 0};
      for (Seat seat = 0; seat < seats; ++seat) {
        const double gumbel_noise = -std::log(-std::log(random.fraction()));
        best = std::max(best, {strength(state, seat, truth) + gumbel_noise, seat});
      }
      TrainingSet& set = sets_[position % sets_.size()];
      for (int repeat = 0; repeat <= position % most_repeats; ++repeat) {
        set.add(state, Outcome::win(best.second, "").shares(seats));
      }
      set.end_cluster(position);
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

double standard_deviation(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  return std::sqrt((squares - count * mean * mean) / (count - 1));
}

constexpr int kDataSets = 150;
/// Errors that ignored clusters of this size would be 2.5 times too small.
constexpr int kMostRepeats = 9;

/// The standard deviation of each of the first `count` weights, over independent data sets.
std::vector<double> spread_of_fits(int seats, const std::vector<double>& truth, std::size_t count) {
  std::vector<std::vector<double>> samples(count);
  for (int seed = 0; seed < kDataSets; ++seed) {
    const Fit fit =
        Simulation(seats, 600, truth, seed, kMostRepeats).fit(std::vector<double>(truth.size()));
    for (std::size_t index = 0; index < count; ++index) {
      samples[index].push_back(fit.weights[index]);
    }
  }
  std::vector<double> spreads(count);
  std::ranges::transform(samples, spreads.begin(), standard_deviation);
  return spreads;
}

TEST(StandardErrors, AgreeWithTheSpreadOverIndependentDataSets) {
  for (const auto& [seats, truth] :
       {std::pair{2, std::vector<double>{2, -0.003, 0}}, {4, {2, -0.003, 0}}, {2, kFullTruth}}) {
    const std::vector<double> start(truth.size());
    const std::size_t varying = kLayout.is_plain(truth) ? 2 : 4;
    const std::vector<double> spreads = spread_of_fits(seats, truth, varying);
    constexpr int kEstimates = 8;
    std::vector<double> sandwich(varying + 1);
    std::vector<double> bootstrap(varying + 1);
    for (int seed = 0; seed < kEstimates; ++seed) {
      const Simulation data(seats, 600, truth, kDataSets + seed, kMostRepeats);
      const Fit fit = data.fit(start, {.estimates_errors = true});
      const std::vector<double> resampled =
          bootstrap_errors(data.sets(), 20, seed, [&](const TrainingSets& resample) {
            return fit_logistic(kLayout, resample, {}, start, {}).weights;
          });
      for (std::size_t index = 0; index <= varying; ++index) {
        sandwich[index] += fit.sampling_errors[index] / kEstimates;
        bootstrap[index] += resampled[index] / kEstimates;
      }
    }
    for (std::size_t index = 0; index < varying; ++index) {
      EXPECT_NEAR(sandwich[index] / spreads[index], 1, 0.2) << seats << " seats, weight " << index;
      EXPECT_NEAR(bootstrap[index] / spreads[index], 1, 0.2) << seats << " seats, weight " << index;
    }
    EXPECT_EQ(sandwich[varying], 0) << "the constant feature";
    EXPECT_EQ(bootstrap[varying], 0);
  }
}

// Reading the penalty as a prior, the error that it adds is the spread of the fitted weight over
// starts drawn from that prior. The fit is nearly linear in its start, so refits give the slopes.
TEST(StandardErrors, HaveThePullOfTheStartThatRefitsShow) {
  const Simulation data(2, 400, {0.5, -0.0005, 0});
  const Fit fit = data.fit(kStart, {.estimates_errors = true});
  // The prior counts as 20 even positions, and a lead in a feature of size s has variance s² / 6.
  const std::array<double, 2> deviations = {std::sqrt(6 * 4 / 20.0),
                                            std::sqrt(6 * 4 / 20.0) / 1000};
  std::array<double, 2> errors{};
  for (std::size_t moved = 0; moved < 2; ++moved) {
    std::vector<double> start = kStart;
    start[moved] += deviations[moved];
    const Fit refit = data.fit(start);
    for (std::size_t index = 0; index < 2; ++index) {
      errors[index] = std::hypot(errors[index], refit.weights[index] - fit.weights[index]);
    }
  }
  EXPECT_NEAR(fit.prior_errors[0] / errors[0], 1, 0.1);
  EXPECT_NEAR(fit.prior_errors[1] / errors[1], 1, 0.1);
  EXPECT_EQ(fit.prior_errors[2], 0) << "the constant feature";
}

TEST(StandardErrors, AreInfiniteWithLessDataThanThePriorCountsFor) {
  const auto error = [](int positions) {
    return Simulation(2, positions, {0, 0, 0})
        .fit(kStart, {.estimates_errors = true})
        .prior_errors[0];
  };
  EXPECT_EQ(error(10), HUGE_VAL);
  EXPECT_LT(error(40), 1);
}

TEST(StandardErrors, AreZeroForAFrozenWeight) {
  const Fit fit =
      Simulation(2, 600, {2, -0.003, 0}).fit(kStart, {.frozen = {0}, .estimates_errors = true});
  EXPECT_THAT(fit.sampling_errors, ElementsAre(0, testing::Gt(0), 0));
}

TEST(StandardErrors, CountAClusterOnceThatSpansTwoShards) {
  const Simulation data(2, 2000, {2, -0.003, 0});
  const TrainingSet& source = *data.sets().front();
  TrainingSet whole = source.blank();
  std::vector<TrainingSet> pieces(source.positions(), whole);
  TrainingSets split;
  for (std::size_t position = 0; position < source.positions(); ++position) {
    for (TrainingSet* set : {&whole, &pieces[position]}) {
      set->add_copy(source, position);
      set->end_cluster(static_cast<std::int64_t>(position / 4));
    }
    split.push_back(&pieces[position]);
  }
  const auto errors = [](const TrainingSets& sets) {
    return fit_logistic(kLayout, sets, {}, kStart, {.estimates_errors = true}).sampling_errors;
  };
  EXPECT_THAT(errors(split), testing::Pointwise(DoubleNear(1e-9), errors({&whole})));
}

TEST(LossChange, IsTheDifferenceOfMeansWithTheSpreadOfIndependentDataSets) {
  const std::vector<double> truth = {2, -0.003, 0};
  const std::vector<double> ablated = {0, -0.003, 0};
  std::vector<double> means;
  double mean_error = 0;
  for (int seed = 0; seed < kDataSets; ++seed) {
    const Simulation data(2, 300, truth, seed, kMostRepeats);
    const LossChange change = loss_change(kLayout, data.sets(), truth, ablated);
    ASSERT_NEAR(change.mean,
                mean_loss(kLayout, data.sets(), ablated) - mean_loss(kLayout, data.sets(), truth),
                1e-12);
    means.push_back(change.mean);
    mean_error += change.standard_error / kDataSets;
  }
  EXPECT_NEAR(mean_error / standard_deviation(means), 1, 0.15);
}

}  // namespace
}  // namespace ludolab::test
