#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"
#include "ludolab/eval/nnue/input_layout.hpp"
#include "ludolab/eval/weights.hpp"

namespace ludolab {

/// How often a position has one entry of the tables.
struct EntryCount {
  std::uint32_t entry : 23;
  std::int32_t times : 9;
};

/// What a network is given of one position.
struct ActiveInputs {
  Seat turn;
  std::vector<std::vector<std::uint32_t>> by_seat;
};

/// A type-erased FeatureSet.
class AnyFeatures {
 public:
  virtual ~AnyFeatures() = default;

  [[nodiscard]] virtual std::span<const Feature> declared() const = 0;

  /// Adds `factor` times each of a seat's named features to its place in `sums`.
  virtual void accumulate(const AnyState& state, Seat seat, double factor,
                          std::span<double> sums) const = 0;

  /// The evaluator refers to these features, which must outlive it.
  [[nodiscard]] virtual std::unique_ptr<AnyEvaluator> evaluator(SharedWeights weights) const = 0;
  [[nodiscard]] std::unique_ptr<AnyEvaluator> evaluator(Weights weights) const {
    return evaluator(std::make_shared<const Weights>(std::move(weights)));
  }

  [[nodiscard]] virtual const InputLayout& input_layout() const = 0;
  /// Sets a position's bits, which must be those of `input_layout`, and returns whose turn it is.
  [[nodiscard]] virtual Seat write_inputs(const AnyState& state, InputBits bits) const = 0;
  [[nodiscard]] ActiveInputs active_inputs(const AnyState& state, std::size_t symmetry = 0) const {
    const InputLayout& layout = input_layout();
    std::vector<std::uint64_t> bits(layout.words());
    ActiveInputs active{write_inputs(state, InputBits(bits))};
    for (Seat seat = 0; seat < layout.seats(); ++seat) {
      layout.append_inputs(bits, seat, symmetry, active.by_seat.emplace_back());
    }
    return active;
  }

  // Only feature sets with tables and phases override these four functions.
  [[nodiscard]] virtual WeightLayout weight_layout() const { return {declared()}; }
  [[nodiscard]] virtual double progress(const AnyState& /*state*/) const { return 0; }
  virtual void append_entries(const AnyState& /*state*/, Seat /*seat*/,
                              std::vector<EntryCount>& /*entries*/) const {}
  [[nodiscard]] virtual TableShape shape_of(const FeatureTable& /*table*/) const { return {}; }
};

}  // namespace ludolab
