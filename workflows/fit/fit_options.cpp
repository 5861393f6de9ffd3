#include "ludolab/workflows/fit/fit_options.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/job/job_context.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

void FitOptions::check(std::string_view out) const {
  setting::kUnits.check(units);
  setting::kEpochs.check(epochs);
  if (plain && ridge) {
    throw InputError("--ridge is for tables, and --plain fits none");
  }
  if (!Safetensors::is_named(out) && (units || epochs)) {
    throw InputError(fmt::format("{} is for a network, whose --out ends in {}",
                                 units ? "--units" : "--epochs", Safetensors::kExtension));
  }
  for (const auto& [flag, is_given] : {std::pair{"--plain", plain},
                                       {"--ridge", ridge.has_value()},
                                       {"--freeze", !frozen.empty()}}) {
    if (is_given && Safetensors::is_named(out)) {
      throw InputError(fmt::format("{} is for linear weights, not for a network", flag));
    }
  }
}

std::string FitOptions::init_name(const LoadedGame& game, const WeightsFile& out) const {
  const std::string source = init.value_or(std::string(kUntunedWeights));
  return out.is_for_a_network() ? game.weights_name(source) : game.linear_weights_name(source);
}

Weights FitOptions::initial_weights(const LoadedGame& game, const WeightsFile& out) const {
  const std::string name = init_name(game, out);
  const Weights weights = game.weights(name);
  out.check_can_hold(weights, name);
  check_shape(game, weights, name);
  return out.as_stored(weights);
}

void FitOptions::check_shape(const LoadedGame& game, const Weights& weights,
                             std::string_view name) const {
  if (plain && !game.features->weight_layout().is_plain(weights.values)) {
    throw InputError(fmt::format("--plain would lose the tables and phases of {}", quote(name)));
  }
}

FitSettings FitOptions::settings(const LoadedGame& game, int threads) const {
  setting::kRidge.check(ridge);
  FitSettings settings{.ridge = ridge.value_or(FitSettings().ridge), .threads = threads};
  for (const std::string& name : frozen) {
    std::ranges::copy(game.weights_format().rows_of(name), std::back_inserter(settings.frozen));
  }
  return settings;
}

void check_takes_weights(const JobContext& context, const LoadedGame& game,
                         const std::string& agent) {
  if (sets_option(agent, "weights")) {
    throw InputError("this command sets the agent's weights; give the first ones with --init");
  }
  if (context.player(game, agent).weights_hash.empty()) {
    throw InputError(fmt::format("{} has no weights to train", quote(agent)));
  }
}

}  // namespace ludolab
