#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/catalog/players.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/stats/spsa.hpp"

namespace ludolab {

/// An agent with tunable parameters: its own options, its engine's options, or named weights.
class TunableAgent {
 public:
  /// Throws an InputError unless the agent takes each parameter's whole range.
  TunableAgent(const Registry& registry, const LoadedGame& game, std::string_view agent,
               std::span<const std::string> parameters, PlayerSetup setup);

  [[nodiscard]] const std::vector<SpsaParameter>& parameters() const { return parameters_; }
  [[nodiscard]] bool has_weights() const { return !rows_.empty(); }

  // Both take a value for each parameter. The value of a weight is its mean over the phases.
  [[nodiscard]] Player player(std::span<const double> values, const std::string& name) const;
  [[nodiscard]] Weights weights(std::span<const double> values) const;

 private:
  [[nodiscard]] Spec spec_with(std::span<const double> values) const;
  void add(SpsaParameter parameter, std::span<const Option> options);

  const Registry& registry_;
  const LoadedGame& game_;
  PlayerSetup setup_;
  Spec spec_;
  std::optional<Weights> weights_;
  std::vector<Option> engine_options_;
  std::vector<SpsaParameter> parameters_;
  std::map<std::size_t, std::size_t> rows_;  ///< feature index, by parameter that is a weight
};

}  // namespace ludolab
