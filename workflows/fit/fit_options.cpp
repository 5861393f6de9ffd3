#include "ludolab/workflows/fit/fit_options.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/job/job_context.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

void FitOptions::check() const {
  if (plain && ridge) {
    throw InputError("--ridge is for tables, and --plain fits none");
  }
}

std::string FitOptions::init_name() const { return init.value_or(std::string(kUntunedWeights)); }

Weights FitOptions::initial_weights(const LoadedGame& game) const {
  Weights weights = game.weights(init_name());
  check_shape(game, weights, init_name());
  return weights;
}

void FitOptions::check_shape(const LoadedGame& game, const Weights& weights,
                             std::string_view name) const {
  if (plain && !game.features->weight_layout().is_plain(weights.values)) {
    throw InputError(fmt::format("--plain would lose the tables and phases of {}", quote(name)));
  }
}

std::vector<double> FitOptions::shaped(const LoadedGame& game, const Weights& weights) const {
  return plain ? weights.values : game.features->weight_layout().full(weights.values);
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
