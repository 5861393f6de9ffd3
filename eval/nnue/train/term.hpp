#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/eval/nnue/train/minibatch.hpp"
#include "ludolab/util/aligned_vector.hpp"

namespace ludolab {

/// One step of AdamW (Loshchilov and Hutter, 2019).
struct AdamWStep {
  std::int64_t number;  ///< from 0
  double learning_rate;
  double weight_decay;
};

/// A part of a model with parameters of its own. A seat's strength is the sum of the terms, so each
/// can be trained on another thread.
class alignas(128) Term {
 public:
  struct Parameters {
    AlignedVector<float> values;
    AlignedVector<float> gradient;
    AlignedVector<float> first_moment;
    AlignedVector<float> second_moment;
  };

  virtual ~Term() = default;

  /// Computes `strengths`, by view.
  virtual void forward(const Minibatch& batch) = 0;
  /// Backpropagation: adds to the gradient, given the loss's derivative by each view's strength.
  /// It must follow `forward` of the same minibatch.
  virtual void backward(const Minibatch& batch, std::span<const float> errors) = 0;
  /// Applies the gradient, and clears it.
  void update(const AdamWStep& step);

  [[nodiscard]] std::span<const float> strengths() const { return strengths_; }
  [[nodiscard]] Parameters& parameters() { return parameters_; }

 protected:
  /// The parameters are clipped to within `largest` of 0.
  Term(std::size_t parameters, float largest);

  Parameters parameters_;
  std::vector<float> strengths_;

 private:
  float largest_;
};

}  // namespace ludolab
