#include "ludolab/stats/trimmed_means.hpp"

#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "ludolab/stats/student.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab::test {
namespace {

TEST(TrimmedMeans, CriticalValuesAreThoseOfTheTables) {
  EXPECT_NEAR(student_critical_value(0.05, 1), 12.706, 1e-3);
  EXPECT_NEAR(student_critical_value(0.05, 2), 4.303, 1e-3);
  EXPECT_NEAR(student_critical_value(0.01, 7), 3.499, 1e-3);
  EXPECT_NEAR(student_critical_value(0.001, 16), 4.015, 1e-3);
  EXPECT_NEAR(student_critical_value(0.05, 120), 1.980, 1e-3);
}

TEST(TrimmedMeans, AnOutlierChangesNothing) {
  // Each keeps three samples, whose winsorized sum of squares is 4, so there are 4 degrees of
  // freedom and a variance of 2 * 4 / (3 * 2).
  const std::vector<double> first = {1, 2, 3, 4, 500};
  const std::vector<double> second = {14, -90, 12, 13, 15};
  EXPECT_EQ(trimmed_mean(first), 3);
  const MeanDifference result = yuen_difference(first, second, 0.05);
  EXPECT_EQ(result.difference, 10);
  EXPECT_NEAR(result.error, 2.776 * std::sqrt(4.0 / 3), 1e-3);
  EXPECT_EQ(yuen_difference(std::vector(5, 1.0), std::vector(7, 3.0), 0.05).error, 0);
}

TEST(TrimmedMeans, TheIntervalHasItsConfidenceLevel) {
  constexpr int kTrials = 4000;
  Random random(1);
  const auto heavy_tailed = [&](double scale) {
    std::vector<double> samples(15);
    for (double& sample : samples) {
      sample = scale * std::log((1 - random.fraction()) / (1 - random.fraction()));
    }
    return samples;
  };
  double misses = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::vector<double> first = heavy_tailed(1);
    const MeanDifference result = yuen_difference(first, heavy_tailed(3), 0.05);
    misses += std::abs(result.difference) > result.error ? 1 : 0;
  }
  EXPECT_NEAR(misses / kTrials, 0.045, 0.015);
}

}  // namespace
}  // namespace ludolab::test
