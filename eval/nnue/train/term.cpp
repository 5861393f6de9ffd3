#include "ludolab/eval/nnue/train/term.hpp"

#include <cmath>

#include "ludolab/util/eigen.hpp"

namespace ludolab {

Term::Term(std::size_t parameters, float largest) : largest_(largest) {
  const AlignedVector<float> zeros(parameters);
  parameters_ = {zeros, zeros, zeros, zeros};
}

void Term::update(const AdamWStep& step) {
  constexpr float kBeta1 = 0.9F;
  constexpr float kBeta2 = 0.999F;
  constexpr float kEpsilon = 1e-7F;
  // This keeps the moments of unused inputs from decaying into slow denormal numbers.
  constexpr float kTiny = 1e-30F;
  // Each chunk stays in the first-level cache for all the expressions.
  constexpr std::size_t kChunk = 1024;

  const auto steps = static_cast<double>(step.number + 1);
  const auto rate = static_cast<float>(step.learning_rate / (1 - std::pow(kBeta1, steps)));
  const auto unbias = static_cast<float>(1 / (1 - std::pow(kBeta2, steps)));
  const auto kept = static_cast<float>(1 - step.learning_rate * step.weight_decay);
  for (std::size_t start = 0; start < parameters_.values.size(); start += kChunk) {
    const auto chunk_of = [&](AlignedVector<float>& numbers) {
      return Eigen::Map<Eigen::ArrayXf>(&numbers[start], std::min(kChunk, numbers.size() - start));
    };
    auto values = chunk_of(parameters_.values);
    auto gradient = chunk_of(parameters_.gradient);
    auto first = chunk_of(parameters_.first_moment);
    auto second = chunk_of(parameters_.second_moment);
    first = kBeta1 * first + (1 - kBeta1) * gradient + kTiny;
    second = kBeta2 * second + (1 - kBeta2) * gradient.square() + kTiny;
    values = (kept * values - rate * first / ((unbias * second).sqrt() + kEpsilon))
                 .min(largest_)
                 .max(-largest_);
    gradient.setZero();
  }
}

}  // namespace ludolab
