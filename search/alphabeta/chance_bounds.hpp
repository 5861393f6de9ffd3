#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ludolab/search/score.hpp"

namespace ludolab {

/// Bounds on a chance node's score, which is the weighted mean of its outcomes' scores, rounded
/// down. This is the arithmetic of Star1 and Star2 pruning (Ballard, 1983).
class ChanceBounds {
 public:
  struct Branch {
    std::int64_t weight;
    Score low;
    Score high;
  };

  /// The caller must have set each branch's weight.
  ChanceBounds(std::span<Branch> branches, Window window) : branches_(branches), window_(window) {
    for (Branch& branch : branches_) {
      branch = {branch.weight, -kWin, kWin};
      total_weight_ += branch.weight;
    }
    low_sum_ = -kWin * total_weight_;
    high_sum_ = kWin * total_weight_;
  }

  /// Whether the mean is exact, or known to lie outside the window.
  [[nodiscard]] bool settled() const {
    return fails_low() || fails_high() || low_sum_ == high_sum_;
  }

  /// The mean, or its bound outside the window. It is valid only if `settled()`.
  [[nodiscard]] Score score() const {
    return static_cast<Score>(floor_divide(fails_low() ? high_sum_ : low_sum_, total_weight_));
  }

  [[nodiscard]] bool is_known(std::size_t index) const {
    return branches_[index].low == branches_[index].high;
  }

  /// The window to search a branch with. A score outside it settles the mean, whatever the other
  /// branches score.
  [[nodiscard]] Window window_for(std::size_t index) const {
    const auto [weight, low, high] = branches_[index];
    const std::int64_t alpha = high + floor_divide(max_fail_low_sum() - high_sum_, weight);
    const std::int64_t beta = low - floor_divide(low_sum_ - min_fail_high_sum(), weight);
    return {static_cast<Score>(std::max<std::int64_t>(alpha, low)),
            static_cast<Score>(std::min<std::int64_t>(beta, high))};
  }

  void at_least(std::size_t index, Score score) {
    Branch& branch = branches_[index];
    const Score low = std::clamp(score, branch.low, branch.high);
    low_sum_ += branch.weight * (low - branch.low);
    branch.low = low;
  }

  void at_most(std::size_t index, Score score) {
    Branch& branch = branches_[index];
    const Score high = std::clamp(score, branch.low, branch.high);
    high_sum_ -= branch.weight * (branch.high - high);
    branch.high = high;
  }

  /// Tightens a branch's bounds by the result of searching it with `window`.
  void record(std::size_t index, Score score, Window window) {
    if (score > window.alpha) {
      at_least(index, score);
    }
    if (score < window.beta) {
      at_most(index, score);
    }
  }

 private:
  static std::int64_t floor_divide(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
  }

  [[nodiscard]] std::int64_t max_fail_low_sum() const {
    return (window_.alpha + 1) * total_weight_ - 1;
  }
  [[nodiscard]] std::int64_t min_fail_high_sum() const { return window_.beta * total_weight_; }
  [[nodiscard]] bool fails_low() const { return high_sum_ <= max_fail_low_sum(); }
  [[nodiscard]] bool fails_high() const { return low_sum_ >= min_fail_high_sum(); }

  std::span<Branch> branches_;
  Window window_;
  std::int64_t total_weight_ = 0;
  std::int64_t low_sum_ = 0;
  std::int64_t high_sum_ = 0;
};

}  // namespace ludolab
