#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <utility>

#include "ludolab/eval/linear/linear_evaluator.hpp"
#include "ludolab/eval/linear/packed_weights.hpp"
#include "ludolab/eval/nnue/accumulators.hpp"
#include "ludolab/eval/nnue/game_inputs.hpp"
#include "ludolab/eval/weights.hpp"

namespace ludolab {

/// Evaluates by any weights: linear, a network, or both. One type for all keeps each game's
/// searches from being compiled twice.
template <Game G, FeatureSet<G> F>
class ModelEvaluator {
 public:
  /// The game, the features and the inputs are shared between threads, and must outlive this.
  [[gnu::cold]] ModelEvaluator(const G& game, const F& features, const GameInputs<G, F>& inputs,
                               SharedWeights weights)
      : features_(features),
        inputs_(inputs),
        weights_(std::move(weights)),
        linear_(game, features, weights_->values) {
    if (weights_->network) {
      accumulators_.emplace(*weights_->network, inputs.layout());
    }
    if constexpr (PacksWeights<F, G>) {
      if (!weight_layout_of<G>(features).is_plain(weights_->values)) {
        packed_ = shared_packing<typename F::Packed>(weights_);
      }
    }
    // Features may build their tables on first use, which must not happen on a search's clock.
    std::ignore = value(game.start());
  }

  void reset(const StateOf<G>& /*state*/) {
    if (accumulators_) {
      accumulators_->reset();
    }
  }
  void push(const StateOf<G>& /*from*/, MoveOf<G> /*move*/, const StateOf<G>& /*to*/) {
    if (accumulators_) {
      accumulators_->push();
    }
  }
  void pop() {
    if (accumulators_) {
      accumulators_->pop();
    }
  }

  [[nodiscard]] SeatValues value(const StateOf<G>& state) {
    return accumulators_ ? value_with_network(state) : linear_value(state);
  }

  [[nodiscard]] int prior(const StateOf<G>& state, MoveOf<G> move) const {
    return prior_of<G>(features_, state, move);
  }

  [[nodiscard]] double progress(const StateOf<G>& state) const {
    return progress_of<G>(features_, state);
  }

 private:
  [[nodiscard]] SeatValues linear_value(const StateOf<G>& state) const {
    if constexpr (PacksWeights<F, G>) {
      if (packed_) {
        return static_cast<const F::Packed*>(packed_.get())->value(state);
      }
    }
    return linear_.value(state);
  }

  [[gnu::noinline]] SeatValues value_with_network(const StateOf<G>& state) {
    SeatValues strengths = packed_ ? linear_value(state) : SeatValues{};
    const InputBits bits = accumulators_->blank_bits();
    const Seat turn = packed_
                          ? inputs_.write(state, bits)
                          : inputs_.write_and_evaluate(state, bits, weights_->values, strengths);
    const auto phases = static_cast<int>(weights_->network->parameters().phases);
    accumulators_->evaluate(turn, PhaseBlend::at(progress(state), phases), strengths);
    return strengths;
  }

  const F& features_;
  const GameInputs<G, F>& inputs_;
  SharedWeights weights_;
  LinearEvaluator<G, F> linear_;
  std::shared_ptr<const void> packed_;  ///< an `F::Packed`, if there is one for these weights
  std::optional<Accumulators> accumulators_;
};

}  // namespace ludolab
