#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/eval/logistic_fit.hpp"

namespace ludolab::cli {

/// What `tune` and `train` share.
struct FitArgs {
  std::optional<std::string> init;
  std::vector<std::string> frozen;
  bool plain = false;
  double ridge = FitSettings().ridge;

  Flags flags();

  [[nodiscard]] Weights initial_weights(const LoadedGame& game) const;
  /// Some weights in the shape that is to be fitted.
  [[nodiscard]] std::vector<double> shaped(const LoadedGame& game, const Weights& weights) const;
  [[nodiscard]] FitSettings settings(const LoadedGame& game, int threads) const;
};

/// The named weights, at each phase if they have any.
std::string weights_table(const WeightLayout& layout, std::span<const double> before,
                          std::span<const double> after);

}  // namespace ludolab::cli
