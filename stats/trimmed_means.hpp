#pragma once

#include <cstddef>
#include <span>

namespace ludolab {

/// The mean without the lowest and the highest fifth of the samples, of which there must be some.
double trimmed_mean(std::span<const double> samples);

struct MeanDifference {
  double difference = 0;
  double error = 0;  ///< half of its confidence interval
};

inline constexpr std::size_t kFewestYuenSamples = 5;

/// Yuen's test (1974), which is Welch's t-test on trimmed means, and so tolerates outliers and
/// unequal variances. Returns `second` minus `first`, at the confidence level 1 - `alpha`.
MeanDifference yuen_difference(std::span<const double> first, std::span<const double> second,
                               double alpha);

}  // namespace ludolab
