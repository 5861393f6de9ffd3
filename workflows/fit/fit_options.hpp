#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/eval/fit/logistic_fit.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab {

/// Which weights are fitted, and how. Fitting and training share these.
struct FitOptions {
  static constexpr double kDefaultEpochs = 8;

  /// The starting weights: a file, `default` or `shipped:GAME`. The default is `untuned`.
  std::optional<std::string> init{};
  std::vector<std::string> frozen{};  ///< features or tables that keep their weights
  bool plain = false;  ///< one weight for each named feature, without tables or phases
  /// The strength of the L2 regularisation of table entries towards their starting values.
  std::optional<double> ridge{};

  /// A network's hidden units; one that has more keeps them. The default suits the amount of data.
  std::optional<int> units{};
  std::optional<double> epochs{};  ///< a network's passes over the positions

  /// Throws an InputError for options that cannot go together, or with an output of this name.
  void check(std::string_view out) const;
  /// Resolves `init`. For linear weights, `default` is never a network.
  [[nodiscard]] std::string init_name(const LoadedGame& game, const WeightsFile& out) const;
  /// Loads `init`, and rounds it as `out` would.
  [[nodiscard]] Weights initial_weights(const LoadedGame& game, const WeightsFile& out) const;
  /// Throws an InputError if a `plain` fit would lose some of `weights`, calling them `name`.
  void check_shape(const LoadedGame& game, const Weights& weights, std::string_view name) const;
  /// Throws an InputError for an unknown feature, or a `ridge` out of range.
  [[nodiscard]] FitSettings settings(const LoadedGame& game, int threads) const;
};

struct JobContext;

/// Throws an InputError unless the agent evaluates with weights, and its spec names none.
void check_takes_weights(const JobContext& context, const LoadedGame& game,
                         const std::string& agent);

}  // namespace ludolab
