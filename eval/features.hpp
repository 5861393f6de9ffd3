#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string_view>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/game.hpp"

namespace ludolab {

/// Something that can be measured of one seat's position. Weights files refer to it by name, so a
/// released feature keeps its name and its meaning.
struct Feature {
  std::string_view name;
  double untuned;  ///< its starting weight
  std::string_view help;
};

/// A feature's index. A name that is not declared does not compile.
consteval std::size_t index_of(std::span<const Feature> features, std::string_view name) {
  for (std::size_t index = 0; index < features.size(); ++index) {
    if (features[index].name == name) {
      return index;
    }
  }
  throw std::logic_error("no such feature");
}

/// A game's features. `emit` calls `add(index, value)` for those of one seat that are not zero,
/// in any state where the game is not over. It may also have `prior`, as an Evaluator may.
template <class F, class G>
concept FeatureSet =
    Game<G> && std::constructible_from<F, const G&> &&
    requires(const F& features, const StateOf<G>& state, void (*add)(std::size_t, double)) {
      { features.declared() } -> std::convertible_to<std::span<const Feature>>;
      features.emit(state, Seat{}, add);
    };

/// A seat's strength is the weighted sum of its features.
template <Game G, FeatureSet<G> F>
class LinearEvaluator {
 public:
  /// The features and the weights are shared between threads, and must outlive this.
  LinearEvaluator(const G& game, const F& features, std::span<const double> weights)
      : game_(game), features_(features), weights_(weights) {}

  void reset(const StateOf<G>& /*state*/) {}
  void push(const StateOf<G>& /*from*/, MoveOf<G> /*move*/, const StateOf<G>& /*to*/) {}
  void pop() {}

  [[nodiscard]] SeatValues value(const StateOf<G>& state) const {
    SeatValues strengths{};
    for (Seat seat = 0; seat < game_.seats(); ++seat) {
      double sum = 0;
      features_.emit(state, seat,
                     [&](std::size_t index, double amount) { sum += weights_[index] * amount; });
      strengths[seat] = sum;
    }
    return strengths;
  }

  [[nodiscard]] int prior(const StateOf<G>& state, MoveOf<G> move) const {
    return prior_of<G>(features_, state, move);
  }

 private:
  const G& game_;
  const F& features_;
  std::span<const double> weights_;
};

}  // namespace ludolab
