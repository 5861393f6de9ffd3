#include "ludolab/catalog/tunable_agent.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "ludolab/engines/engine_player.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

namespace {

void take_type_from(const Option& option, SpsaParameter& parameter) {
  parameter.is_integer = option.is_integer() || option.is_flag();
  if (parameter.is_integer && !parameter.has_whole_numbers()) {
    throw InputError(fmt::format("{} takes whole numbers, so its start, min and max must be such",
                                 option.name()));
  }
}

}  // namespace

TunableAgent::TunableAgent(const Registry& registry, const LoadedGame& game, std::string_view agent,
                           std::span<const std::string> parameters, PlayerSetup setup)
    : registry_(registry), game_(game), setup_(std::move(setup)) {
  setup_.engine_trials = std::make_shared<engines::TrialResults>();
  const Player resolved = make_player(registry, game, agent, setup_);
  spec_ = Spec::parse(resolved.spec);
  engine_options_ = resolved.engine_options;
  if (resolved.weights_bytes) {
    weights_ = game.model_format().parse(*resolved.weights_bytes, agent);
  }
  const std::vector<AgentKind> kinds = agent_kinds(registry);
  for (const std::string& text : parameters) {
    add(SpsaParameter::parse(text),
        std::ranges::find(kinds, spec_.name, &AgentKind::name)->options);
  }
  if (has_weights() && weights_->network) {
    for (const auto& [name, value] : Spec::parse(agent).settings) {
      if (equal_ignoring_case(name, "weights") && value != kDefaultWeights) {
        throw InputError(
            fmt::format("{} is a network, and SPSA tunes only linear weights", quote(value)));
      }
    }
    weights_ = game.weights(kDefaultLinearWeights);
  }
  setup_.written_options = names_of(parameters_);
  for (const auto end : {&SpsaParameter::min, &SpsaParameter::max}) {
    std::vector<double> values;
    std::ranges::transform(parameters_, std::back_inserter(values), end);
    // Unlike `player`, this refuses an option that the agent would ignore.
    make_player(registry, game, spec_with(values).text(), setup_);
  }
}

void TunableAgent::add(SpsaParameter parameter, std::span<const Option> options) {
  const auto has_the_name = [&](const auto& name) {
    return equal_ignoring_case(name, parameter.name);
  };
  if (std::ranges::any_of(parameters_, has_the_name, &SpsaParameter::name)) {
    throw InputError(fmt::format("the parameter {} is given twice", quote(parameter.name)));
  }
  const auto features =
      game_.features->declared().first(weights_ ? game_.features->declared().size() : 0);
  if (const auto option = std::ranges::find_if(options, has_the_name, &Option::name);
      option != options.end()) {
    take_type_from(*option, parameter);
  } else if (constexpr std::string_view kPrefix = "option.";
             !weights_ && lowercase(parameter.name).starts_with(kPrefix)) {
    const std::string_view name = std::string_view(parameter.name).substr(kPrefix.size());
    // Some protocols declare no types, and an engine may declare a number as a text.
    parameter.is_integer = parameter.has_whole_numbers() && parameter.step >= 1;
    for (const Option& offered : engine_options_) {
      if (equal_ignoring_case(offered.name(), name) &&
          (offered.is_integer() || offered.is_flag())) {
        take_type_from(offered, parameter);
      }
    }
  } else if (const auto feature = std::ranges::find_if(features, has_the_name, &Feature::name);
             feature != features.end()) {
    if (std::max(-parameter.min, parameter.max) > WeightsFormat::kLargestWeight) {
      throw InputError(fmt::format("a weight such as {} must stay within {} of 0", feature->name,
                                   WeightsFormat::kLargestWeight));
    }
    rows_[parameters_.size()] = feature - features.begin();
  } else {
    std::vector<std::string> names = names_of(features);
    std::ranges::transform(options, std::back_inserter(names), &Option::name);
    throw InputError(fmt::format("{} has no option or weight {}; {}", spec_.name,
                                 quote(parameter.name), suggest(parameter.name, names)));
  }
  parameters_.push_back(std::move(parameter));
}

Weights TunableAgent::weights(std::span<const double> values) const {
  const WeightLayout layout = game_.features->weight_layout();
  Weights weights = *weights_;
  const std::size_t phases = layout.phases_of(weights.values);
  for (const auto& [parameter, row] : rows_) {
    const auto by_phase = std::span(weights.values).subspan(row * phases, phases);
    const double mean =
        std::accumulate(by_phase.begin(), by_phase.end(), 0.0) / static_cast<double>(phases);
    for (double& weight : by_phase) {
      weight = weight - mean + values[parameter];
    }
  }
  return weights;
}

Spec TunableAgent::spec_with(std::span<const double> values) const {
  Spec spec = spec_;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (const SpsaParameter& parameter = parameters_[index]; !rows_.contains(index)) {
      spec.set({parameter.name, parameter.is_integer
                                    ? fmt::format("{}", std::llround(values[index]))
                                    : fmt::format("{}", values[index])});
    }
  }
  return spec;
}

Player TunableAgent::player(std::span<const double> values, const std::string& name) const {
  const Spec spec = spec_with(values);
  return weights_ ? make_player_with(registry_, game_, spec.text(), weights(values), name)
                  : make_player(registry_, game_, spec.text(), setup_, name);
}

}  // namespace ludolab
