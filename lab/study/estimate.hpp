#pragma once

#include <string>

#include "ludolab/stats/ratings.hpp"

namespace ludolab::lab {

/// A mean, with its confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;  ///< infinite if there are too few samples for an interval
};

/// Accumulates samples for a mean and its confidence interval. `effective_fraction` is the
/// effective sample size divided by the number of samples.
class SampleMean {
 public:
  void add(double sample, double times = 1) {
    count_ += times;
    sum_ += times * sample;
    squares_ += times * sample * sample;
  }

  [[nodiscard]] double count() const { return count_; }
  [[nodiscard]] double value() const { return count_ == 0 ? 0 : sum_ / count_; }

  /// Student's t interval, for samples that are never negative. There must be at least one sample.
  /// With an effective sample size below two, the interval is unbounded.
  [[nodiscard]] Estimate t_interval(double effective_fraction) const;

  /// The Agresti-Coull interval, for samples from 0 to 1. It has a positive width even if all
  /// samples are equal.
  [[nodiscard]] Estimate agresti_coull_interval(double effective_fraction, double z = kZ95) const;

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// Formats a proportion, as in "62% (55–69)".
std::string share_text(const Estimate& share);
/// Formats a mean, as in "61.2 (58.9–63.5)".
std::string mean_text(const Estimate& mean);

}  // namespace ludolab::lab
