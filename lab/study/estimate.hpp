#pragma once

#include <string>

namespace ludolab::lab {

/// A mean, with its confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;  ///< infinite if the samples support no interval
};

inline constexpr double kZ95 = 1.959964;

/// Adds up samples. In the estimates, `independent` is their effective number as a share of all.
class Mean {
 public:
  void add(double sample, double times = 1) {
    count_ += times;
    sum_ += times * sample;
    squares_ += times * sample * sample;
  }

  [[nodiscard]] double count() const { return count_; }
  [[nodiscard]] double value() const { return count_ == 0 ? 0 : sum_ / count_; }

  /// Student's interval, for samples that are never negative. There must be some, and
  /// with fewer than two independent ones there is no interval.
  [[nodiscard]] Estimate amount(double independent) const;

  /// For samples from 0 to 1: Agresti and Coull's interval, which stays open when all are alike.
  [[nodiscard]] Estimate share(double independent, double z = kZ95) const;

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// "62% (55–69)".
std::string share_text(const Estimate& share);
/// "61.2 (58.9–63.5)".
std::string amount_text(const Estimate& amount);

}  // namespace ludolab::lab
