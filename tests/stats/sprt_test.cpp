#include "ludolab/stats/sprt.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "ludolab/util/random.hpp"

#include "support/properties.hpp"

namespace ludolab::test {
namespace {

using Games = std::array<double, 3>;
using Pairs = std::array<double, 5>;

/// Returns the maximum log-likelihood under an Elo bound, by a grid search over the draw rate.
double by_brute_force(const Games& counts, Sprt::Model model, double elo) {
  const double t = elo * std::log(10) / 800;
  double best = -HUGE_VAL;
  for (int step = 1; step < 20'000; ++step) {
    const double draws = step / 20'000.0;
    const double lead =
        model == Sprt::Model::kLogistic ? std::tanh(t) : t * std::sqrt((1 - draws) / (1 + t * t));
    if (std::abs(lead) < 1 - draws) {
      best = std::max(best, counts[0] * std::log((1 - draws - lead) / 2) +
                                counts[1] * std::log(draws) +
                                counts[2] * std::log((1 - draws + lead) / 2));
    }
  }
  return best;
}

TEST(Sprt, AgreesWithBruteForceOnSmallAndLopsidedSamples) {
  expect_property(
      [](std::array<std::uint8_t, 3> seen, std::int8_t elo0, std::uint8_t width, bool logistic) {
        const Games counts = {seen[0] + 1.0, seen[1] + 1.0, seen[2] + 1.0};
        const Sprt test{.elo0 = 1.0 * elo0,
                        .elo1 = elo0 + width + 1.0,
                        .model = logistic ? Sprt::Model::kLogistic : Sprt::Model::kNormalized};
        const double expected = by_brute_force(counts, test.model, test.elo1) -
                                by_brute_force(counts, test.model, test.elo0);
        RC_ASSERT(std::abs(test.llr(counts) - expected) < 0.01);
      });
}

TEST(Sprt, IsFiniteOnAnyCountsAndBounds) {
  for (const Pairs& counts : {Pairs{}, {0, 0, 0, 0, 1e9}, {0, 0, 1e9, 0, 0}, {1, 0, 0, 0, 0}}) {
    for (const Sprt::Model model : {Sprt::Model::kLogistic, Sprt::Model::kNormalized}) {
      for (const double bound : {0.001, 5.0, Sprt::kWidestBound}) {
        EXPECT_TRUE(std::isfinite(Sprt{.elo0 = -bound, .elo1 = bound, .model = model}.llr(counts)));
      }
    }
  }
}

/// Simulates 1000 SPRTs with these pentanomial probabilities, and returns how many accept H1.
int accepted(const Sprt& test, const Pairs& chances, Random& random) {
  int count = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    Pairs counts{};
    Sprt::Verdict verdict = Sprt::Verdict::kUndecided;
    while (verdict == Sprt::Verdict::kUndecided) {
      std::size_t outcome = 0;
      for (double rest = random.fraction(); outcome < 4 && rest >= chances[outcome]; ++outcome) {
        rest -= chances[outcome];
      }
      ++counts[outcome];
      verdict = test.verdict(test.llr(counts));
    }
    count += verdict == Sprt::Verdict::kH1 ? 1 : 0;
  }
  return count;
}

class SprtErrors : public testing::TestWithParam<Sprt::Model> {};

TEST_P(SprtErrors, ComeAtTheClaimedRates) {
  constexpr Pairs kLevel = {0.1, 0.2, 0.4, 0.2, 0.1};
  constexpr Pairs kAhead = {0.05, 0.15, 0.4, 0.25, 0.15};
  constexpr double kMean = 0.575;
  const double deviation = std::sqrt(0.4 * 0.0625 + 0.2 * 0.25 - (kMean - 0.5) * (kMean - 0.5));
  const double elo = GetParam() == Sprt::Model::kLogistic
                         ? 400 * std::log10(kMean / (1 - kMean))
                         : (kMean - 0.5) / deviation * 800 / std::log(10) / std::sqrt(2);
  const Sprt test{.elo1 = elo, .alpha = 0.05, .beta = 0.1, .model = GetParam()};
  Random random(1);
  EXPECT_NEAR(accepted(test, kLevel, random), 50, 20);
  EXPECT_NEAR(1000 - accepted(test, kAhead, random), 100, 30);
}

INSTANTIATE_TEST_SUITE_P(, SprtErrors,
                         testing::Values(Sprt::Model::kLogistic, Sprt::Model::kNormalized),
                         [](const auto& test) { return std::string(name_of(test.param)); });

TEST(Sprt, SimulatedTestsLastAsLongAsExpected) {
  // Many samples that favour neither bound leave little doubt about the drift.
  const std::array<double, 5> start = {100, 200, 400, 200, 100};
  for (const Sprt::Model model : {Sprt::Model::kLogistic, Sprt::Model::kNormalized}) {
    const Sprt test{.elo0 = -20, .elo1 = 20, .model = model};
    const double deviation = std::sqrt(0.075);
    // The LLR's normal approximation, for bounds that lie evenly about a score of 1/2.
    const double gain = model == Sprt::Model::kLogistic
                            ? std::tanh(20 * std::log(10) / 800) / (deviation * deviation)
                            : 40 * std::log(10) / 800 * std::sqrt(2) / deviation;
    Random random(1);
    const auto mean_length = [&](double shift) {
      constexpr std::array kScores = {0.0, 0.25, 0.25, 0.5, 0.5, 0.5, 0.5, 0.75, 0.75, 1.0};
      constexpr int kTests = 1000;
      double pairs = 0;
      for (int trial = 0; trial < kTests; ++trial) {
        for (double llr = 0; std::abs(llr) < std::log(19); ++pairs) {
          llr += gain * (kScores[static_cast<std::size_t>(10 * random.fraction())] + shift - 0.5);
        }
      }
      return pairs / kTests;
    };
    const auto [least, most] = test.expected_samples_left(start);
    EXPECT_NEAR(mean_length(0) / most, 1, 0.12);
    EXPECT_NEAR(mean_length(1.96 * deviation / std::sqrt(1000)) / least, 1, 0.12);
  }
}

}  // namespace
}  // namespace ludolab::test
