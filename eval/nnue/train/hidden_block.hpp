#pragma once

#include <cstddef>

#include "ludolab/eval/nnue/network.hpp"
#include "ludolab/eval/nnue/train/term.hpp"

namespace ludolab {

/// Some of a network's hidden units, with their weights in both layers. So few fit in one core's
/// cache, and share nothing with the other blocks.
class HiddenBlock final : public Term {
 public:
  static constexpr std::size_t kUnits = Network::kUnitsInABlock;

  /// Copies the units from `first_unit` on. The first block also has the output bias.
  HiddenBlock(NetworkParameters& network, std::size_t first_unit);

  void forward(const Minibatch& batch) override;
  void backward(const Minibatch& batch, std::span<const float> errors) override;

  /// Copies its units back.
  void store(NetworkParameters& network) const;

 private:
  /// Calls `visit(index, weight)` with each parameter's index here and its place in the network.
  template <class Visit>
  void for_each_parameter(NetworkParameters& network, Visit visit) const;

  std::size_t first_unit_;
  int phases_;
  // The parameters are rows of kUnits: the inputs', the bias and the outputs'. Output biases
  // follow.
  std::size_t bias_row_;
  std::size_t first_output_bias_;
  AlignedVector<float> activations_;  ///< by view and unit, clipped but not yet squared
};

}  // namespace ludolab
