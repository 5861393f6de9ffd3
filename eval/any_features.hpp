#pragma once

#include <memory>
#include <span>

#include "ludolab/core/any_game.hpp"
#include "ludolab/eval/features.hpp"

namespace ludolab {

/// A FeatureSet whose type is erased.
class AnyFeatures {
 public:
  virtual ~AnyFeatures() = default;

  [[nodiscard]] virtual std::span<const Feature> declared() const = 0;

  /// Adds `factor` times each of a seat's features to its place in `sums`.
  virtual void accumulate(const AnyState& state, Seat seat, double factor,
                          std::span<double> sums) const = 0;

  /// The weights must outlive the evaluator.
  [[nodiscard]] virtual std::unique_ptr<AnyEvaluator> evaluator(
      std::span<const double> weights) const = 0;
};

}  // namespace ludolab
