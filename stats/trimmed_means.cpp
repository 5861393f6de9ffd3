#include "ludolab/stats/trimmed_means.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "ludolab/stats/student.hpp"

namespace ludolab {
namespace {

struct TrimmedSamples {
  double mean = 0;
  double squared_error = 0;
  double degrees_of_freedom = 0;
};

TrimmedSamples trim_samples(std::span<const double> samples) {
  std::vector<double> sorted(samples.begin(), samples.end());
  std::ranges::sort(sorted);
  const std::size_t cut = sorted.size() / 5;
  const auto kept = std::span(sorted).subspan(cut, sorted.size() - 2 * cut);
  const auto count = static_cast<double>(kept.size());
  // The error of a trimmed mean comes from the winsorized variance.
  for (double& sample : sorted) {
    sample = std::clamp(sample, kept.front(), kept.back());
  }
  const double centre =
      std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(sorted.size());
  double squares = 0;
  for (const double sample : sorted) {
    squares += (sample - centre) * (sample - centre);
  }
  return {std::accumulate(kept.begin(), kept.end(), 0.0) / count,
          count > 1 ? squares / (count * (count - 1)) : 0, count - 1};
}

}  // namespace

double trimmed_mean(std::span<const double> samples) { return trim_samples(samples).mean; }

MeanDifference yuen_difference(std::span<const double> first, std::span<const double> second,
                               double alpha) {
  const TrimmedSamples one = trim_samples(first);
  const TrimmedSamples other = trim_samples(second);
  const double variance = one.squared_error + other.squared_error;
  if (variance == 0) {
    return {other.mean - one.mean, 0};
  }
  // The Welch-Satterthwaite equation. Rounding down widens the interval.
  const double share = one.squared_error / variance;
  const auto degrees = static_cast<int>(1 / (share * share / one.degrees_of_freedom +
                                             (1 - share) * (1 - share) / other.degrees_of_freedom));
  return {other.mean - one.mean, student_critical_value(alpha, degrees) * std::sqrt(variance)};
}

}  // namespace ludolab
