#pragma once

#include <span>
#include <vector>

#include "ludolab/eval/nnue/train/term.hpp"

namespace ludolab {

/// A network's linear part: a skip connection from the hand-made features to the output.
///
/// Its parameters are the changes to the first weights, so weight decay pulls towards those. A
/// named feature's change is in units of its standard deviation, so that one learning rate suits
/// all.
class LinearTerm final : public Term {
 public:
  /// `start` is plain or full weights, and `sample` some of the training data.
  LinearTerm(const WeightLayout& layout, std::span<const double> start, const Minibatch& sample);

  void forward(const Minibatch& batch) override;
  void backward(const Minibatch& batch, std::span<const float> errors) override;

  [[nodiscard]] std::vector<double> weights() const;

 private:
  [[nodiscard]] float weight(std::size_t row, int phase) const {
    const std::size_t index = row * phases_ + phase;
    return start_[index] + scales_[row] * parameters_.values[index];
  }

  int phases_;
  int next_phase_;  ///< 0 for plain weights, and else 1
  std::vector<float> start_;
  std::vector<float> scales_;  ///< by row
};

}  // namespace ludolab
