#include "ludolab/eval/nnue/train/linear_term.hpp"

#include <algorithm>
#include <cmath>

namespace ludolab {
namespace {

constexpr float kLargestChange = 100;
/// A table's entry is seen seldom, so it learns more slowly.
constexpr float kEntryScale = 0.5F;

}  // namespace

LinearTerm::LinearTerm(const WeightLayout& layout, std::span<const double> start,
                       const Minibatch& sample)
    : Term(start.size(), kLargestChange),
      phases_(layout.phases_of(start)),
      next_phase_(phases_ > 1 ? 1 : 0),
      start_(start.begin(), start.end()),
      scales_(start.size() / phases_, kEntryScale) {
  // Only differences between the seats matter.
  for (std::size_t row = 0; row < layout.named.size(); ++row) {
    double squares = 0;
    for (std::size_t view = 0; view < sample.views().size(); view += sample.seats()) {
      const double lead = sample.features(view)[row].value - sample.features(view + 1)[row].value;
      squares += lead * lead;
    }
    const double deviation = std::sqrt(squares / std::max<double>(sample.positions(), 1));
    scales_[row] = static_cast<float>(1 / std::max(deviation, 0.1));
  }
}

void LinearTerm::forward(const Minibatch& batch) {
  strengths_.resize(batch.views().size());
  for (std::size_t view = 0; view < strengths_.size(); ++view) {
    const PhaseBlend blend = PhaseBlend::at(batch.views()[view].progress, phases_);
    float early = 0;
    float late = 0;
    for (const auto [row, value] : batch.features(view)) {
      early += value * weight(row, blend.phase);
      late += value * weight(row, blend.phase + next_phase_);
    }
    strengths_[view] = early + static_cast<float>(blend.late) * (late - early);
  }
}

void LinearTerm::backward(const Minibatch& batch, std::span<const float> errors) {
  for (std::size_t view = 0; view < errors.size(); ++view) {
    const PhaseBlend blend = PhaseBlend::at(batch.views()[view].progress, phases_);
    const float late = errors[view] * static_cast<float>(blend.late);
    for (const auto [row, value] : batch.features(view)) {
      float* const gradient = &parameters_.gradient[row * phases_ + blend.phase];
      gradient[0] += (errors[view] - late) * value * scales_[row];
      gradient[next_phase_] += late * value * scales_[row];
    }
  }
}

std::vector<double> LinearTerm::weights() const {
  std::vector<double> all(start_.size());
  for (std::size_t index = 0; index < all.size(); ++index) {
    all[index] = weight(index / phases_, static_cast<int>(index % phases_));
  }
  return all;
}

}  // namespace ludolab
