#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"

namespace ludolab {

/// How often a position has one entry of the tables.
struct EntryCount {
  std::uint32_t entry : 23;
  std::int32_t times : 9;
};

/// A type-erased FeatureSet.
class AnyFeatures {
 public:
  virtual ~AnyFeatures() = default;

  [[nodiscard]] virtual std::span<const Feature> declared() const = 0;

  /// Adds `factor` times each of a seat's named features to its place in `sums`.
  virtual void accumulate(const AnyState& state, Seat seat, double factor,
                          std::span<double> sums) const = 0;

  /// The weights must outlive the evaluator.
  [[nodiscard]] virtual std::unique_ptr<AnyEvaluator> evaluator(
      std::span<const double> weights) const = 0;

  // Only feature sets with tables and phases override these three functions.
  [[nodiscard]] virtual WeightLayout weight_layout() const { return {declared()}; }
  [[nodiscard]] virtual double progress(const AnyState& /*state*/) const { return 0; }
  virtual void append_entries(const AnyState& /*state*/, Seat /*seat*/,
                              std::vector<EntryCount>& /*entries*/) const {}
};

}  // namespace ludolab
