#include "ludolab/eval/fit/lbfgs.hpp"

#include <utility>
#include <vector>

namespace ludolab {

Lbfgs::Lbfgs(Objective objective, Preconditioner preconditioner, Vector start)
    : objective_(std::move(objective)),
      preconditioner_(std::move(preconditioner)),
      point_(std::move(start)),
      gradient_(point_.size()),
      loss_(objective_(point_, gradient_)) {}

double Lbfgs::step() {
  constexpr int kMostHalvings = 40;
  constexpr double kArmijoFactor = 1e-4;
  Vector change = -inverse_hessian_times_gradient();
  Vector gradient(point_.size());
  for (int halving = 0; halving < kMostHalvings && change.dot(gradient_) < 0; ++halving) {
    const double loss = objective_(point_ + change, gradient);
    if (loss <= loss_ + kArmijoFactor * change.dot(gradient_)) {
      point_ += change;
      remember({change, gradient - gradient_});
      gradient_ = gradient;
      return std::exchange(loss_, loss) - loss;
    }
    change /= 2;
  }
  return 0;
}

void Lbfgs::remember(Correction correction) {
  constexpr std::size_t kHistorySize = 8;
  if (correction.curvature > 0) {
    scale_ = correction.curvature /
             correction.gradient_change.dot(preconditioner_(correction.gradient_change));
    history_.push_front(std::move(correction));
  }
  if (history_.size() > kHistorySize) {
    history_.pop_back();
  }
}

Lbfgs::Vector Lbfgs::inverse_hessian_times_gradient() const {
  Vector direction = gradient_;
  std::vector<double> alphas;
  for (const Correction& correction : history_) {
    alphas.push_back(correction.change.dot(direction) / correction.curvature);
    direction -= alphas.back() * correction.gradient_change;
  }
  direction = scale_ * preconditioner_(direction);
  for (std::size_t index = history_.size(); index-- > 0;) {
    const Correction& correction = history_[index];
    direction +=
        (alphas[index] - correction.gradient_change.dot(direction) / correction.curvature) *
        correction.change;
  }
  return direction;
}

}  // namespace ludolab
