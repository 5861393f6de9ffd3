#pragma once

#include <optional>
#include <tuple>
#include <utility>

#include "ludolab/eval/linear/linear_evaluator.hpp"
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
    return accumulators_ ? value_with_network(state) : linear_.value(state);
  }

  [[nodiscard]] int prior(const StateOf<G>& state, MoveOf<G> move) const {
    return prior_of<G>(features_, state, move);
  }

  [[nodiscard]] double progress(const StateOf<G>& state) const {
    return progress_of<G>(features_, state);
  }

 private:
  [[gnu::noinline]] SeatValues value_with_network(const StateOf<G>& state) {
    SeatValues strengths{};
    const Seat turn =
        inputs_.write_and_evaluate(state, accumulators_->blank_bits(), weights_->values, strengths);
    const auto phases = static_cast<int>(weights_->network->parameters().phases);
    accumulators_->evaluate(turn, PhaseBlend::at(progress(state), phases), strengths);
    return strengths;
  }

  const F& features_;
  const GameInputs<G, F>& inputs_;
  SharedWeights weights_;
  LinearEvaluator<G, F> linear_;
  std::optional<Accumulators> accumulators_;
};

}  // namespace ludolab
