#pragma once

#include <cstring>
#include <span>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"

namespace ludolab {

/// A linear evaluation: a seat's strength is the weighted sum of its features. With full weights it
/// is tapered, by interpolating between two phases.
template <Game G, EmitsFeatures<G> F>
class LinearEvaluator {
 public:
  /// The weights may be plain or full. They and the features are shared between threads, and must
  /// outlive this.
  LinearEvaluator(const G& game, const F& features, std::span<const double> weights)
      : game_(game), features_(features), weights_(weights), named_(features.declared().size()) {}

  [[nodiscard]] SeatValues value(const StateOf<G>& state) const {
    if constexpr (HasTables<F, G>) {
      if (weights_.size() > named_) {
        return tapered_value(state);
      }
    }
    const auto& features = features_at(features_, state);
    SeatValues strengths{};
    for (Seat seat = 0; seat < game_.seats(); ++seat) {
      double sum = 0;
      features.emit(state, seat,
                    [&](std::size_t index, double amount) { sum += weights_[index] * amount; });
      strengths[seat] = sum;
    }
    return strengths;
  }

 private:
  /// The sums for two neighbouring phases, side by side.
  using Pair = double __attribute__((vector_size(2 * sizeof(double))));

  static Pair pair_at(const double* first_row, std::size_t row) {
    Pair pair;
    std::memcpy(&pair, first_row + row * F::kPhases, sizeof pair);
    return pair;
  }

  [[nodiscard, gnu::noinline, gnu::flatten]] SeatValues tapered_value(
      const StateOf<G>& state) const {
    const PhaseBlend blend = PhaseBlend::at(features_.progress(state), F::kPhases);
    const double* const named = weights_.data() + blend.phase;
    const double* const entries = named + named_ * F::kPhases;
    const auto& features = features_at(features_, state);
    SeatValues strengths{};
    for (Seat seat = 0; seat < game_.seats(); ++seat) {
      Pair sum{};
      Pair looked_up{};
      features.emit(state, seat, [&](std::size_t index, double amount) {
        sum += pair_at(named, index) * amount;
      });
      features.look_up(state, seat, [&](std::size_t entry, int times) {
        looked_up += pair_at(entries, entry) * static_cast<double>(times);
      });
      sum += looked_up;
      strengths[seat] = sum[0] + blend.late * (sum[1] - sum[0]);
    }
    return strengths;
  }

  const G& game_;
  const F& features_;
  std::span<const double> weights_;
  std::size_t named_;
};

}  // namespace ludolab
