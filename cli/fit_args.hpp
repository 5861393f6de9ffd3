#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/eval/fit/logistic_fit.hpp"

namespace ludolab::cli {

/// What `tune` and `train` share.
struct FitArgs {
  std::optional<std::string> init;
  std::vector<std::string> frozen;
  bool plain = false;
  std::optional<double> ridge;

  Flags flags();
  /// Throws an InputError for flags that cannot go together.
  void check_flags() const;
  /// Throws an InputError if `--plain` would lose some of these weights, which have this name.
  void check_shape(const LoadedGame& game, const Weights& weights, std::string_view name) const;

  [[nodiscard]] Weights initial_weights(const LoadedGame& game) const;
  /// Some weights in the shape that is to be fitted.
  [[nodiscard]] std::vector<double> shaped(const LoadedGame& game, const Weights& weights) const;
  [[nodiscard]] FitSettings settings(const LoadedGame& game, int threads) const;
};

/// Throws an InputError unless the agent reads weights, and leaves them to the command.
void check_takes_weights(const Context& context, const LoadedGame& game, const std::string& agent);

/// The named weights, at each phase if they have any.
std::string weights_table(const WeightLayout& layout, std::span<const double> before,
                          std::span<const double> after);

}  // namespace ludolab::cli
