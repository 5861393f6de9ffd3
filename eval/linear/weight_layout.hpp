#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "ludolab/eval/features.hpp"

namespace ludolab {

/// Where a position lies between two neighbouring phases of a tapered evaluation.
struct PhaseBlend {
  int phase = 0;
  double late = 0;  ///< the share of the next phase

  static PhaseBlend at(double progress, int phases) {
    const double place = std::clamp(progress, 0.0, 1.0) * (phases - 1);
    const int phase = std::min(static_cast<int>(place), std::max(phases - 2, 0));
    return {phase, place - phase};
  }
};

/// The two shapes of a game's weights. Plain ones have a number for each named feature. Full ones
/// have a row for each named feature and then for each entry, with a number for each phase.
struct WeightLayout {
  std::span<const Feature> named;
  std::span<const FeatureTable> tables;
  int phases = 1;
  PhaseScale scale{};

  [[nodiscard]] std::size_t rows() const {
    std::size_t count = named.size();
    for (const FeatureTable& table : tables) {
      count += table.size;
    }
    return count;
  }

  [[nodiscard]] std::size_t first_row(const FeatureTable& table) const {
    return named.size() + start_of(tables, table.name);
  }

  /// A network without a linear part has no weights, which count as plain zeros.
  [[nodiscard]] bool is_plain(std::span<const double> weights) const {
    return weights.size() <= named.size();
  }

  [[nodiscard]] int phases_of(std::span<const double> weights) const {
    return is_plain(weights) ? 1 : phases;
  }

  /// Converts weights to the full shape, without changing the evaluation.
  [[nodiscard]] std::vector<double> full(std::span<const double> weights) const {
    if (!is_plain(weights)) {
      return {weights.begin(), weights.end()};
    }
    std::vector<double> spread(rows() * phases);
    for (std::size_t row = 0; row < weights.size(); ++row) {
      std::ranges::fill(std::span(spread).subspan(row * phases, phases), weights[row]);
    }
    return spread;
  }

  /// A row's weight at some point of the game.
  [[nodiscard]] double weight(std::span<const double> weights, std::size_t row,
                              double progress) const {
    if (is_plain(weights)) {
      return row < weights.size() ? weights[row] : 0;
    }
    const auto [phase, late] = PhaseBlend::at(progress, phases);
    const std::size_t early = row * phases + phase;
    return weights[early] + late * (weights[early + 1] - weights[early]);
  }
};

template <Game G, FeatureSet<G> F>
consteval int phases_of() {
  if constexpr (HasTables<F, G>) {
    return F::kPhases;
  }
  return 1;
}

template <Game G, FeatureSet<G> F>
WeightLayout weight_layout_of(const F& features) {
  if constexpr (HasTables<F, G>) {
    WeightLayout layout{features.declared(), features.tables(), F::kPhases};
    if constexpr (requires { features.phase_scale(); }) {
      layout.scale = features.phase_scale();
    }
    return layout;
  } else {
    return {features.declared()};
  }
}

}  // namespace ludolab
