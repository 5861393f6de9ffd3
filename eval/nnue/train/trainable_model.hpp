#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ludolab/eval/nnue/train/hidden_block.hpp"
#include "ludolab/eval/nnue/train/linear_term.hpp"
#include "ludolab/eval/weights.hpp"

namespace ludolab {

/// A network and its linear part in floating point, with the gradient of their loss. The loss is
/// the cross-entropy between the targets and the softmax of the seats' strengths.
class TrainableModel {
 public:
  /// `start` must have a network of whole blocks. `sample` is some of the training data.
  TrainableModel(const AnyFeatures& features, const Weights& start, const Minibatch& sample,
                 int threads);

  /// Returns the sum of the positions' losses.
  double forward(const Minibatch& batch);
  /// By view, from the last `forward`.
  [[nodiscard]] std::span<const float> strengths() const { return strengths_; }

  /// Adds the gradient of the mean loss in the last `forward`. With a `step`, the optimiser then
  /// applies it.
  void backward(const Minibatch& batch, const std::optional<AdamWStep>& step = {});

  [[nodiscard]] std::span<Term* const> terms() { return terms_; }
  /// Only the linear part and the network are set.
  [[nodiscard]] Weights weights() const;

 private:
  template <class Work>
  void for_each_term(Work work);

  int threads_;
  NetworkParameters shape_;
  std::vector<HiddenBlock> blocks_;
  std::unique_ptr<LinearTerm> linear_;
  std::vector<Term*> terms_;
  std::vector<float> strengths_;
  std::vector<float> errors_;
};

}  // namespace ludolab
