#include "ludolab/workflows/fit/regression.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>

#include <fmt/core.h>

#include "ludolab/eval/fit/bootstrap.hpp"
#include "ludolab/eval/nnue/train/network_fit.hpp"

namespace ludolab {
namespace {

void fit_linear_weights(const Regressor& regressor, std::span<const TrainingData> data,
                        std::span<const double> start, const std::stop_token& stop,
                        Regression& result) {
  const LoadedGame& game = regressor.game;
  FitSettings settings = regressor.options.settings(game, regressor.threads);
  settings.most_steps = regressor.most_steps;
  settings.stop = stop;
  settings.estimates_errors = regressor.estimates_errors;
  const TrainingSets held_out = shards_of(data, &TrainingData::held_out, &Shards::features);
  const WeightLayout layout = game.features->weight_layout();
  const TrainingSets fitted = shards_of(data, &TrainingData::fitted, &Shards::features);
  const Fit fit = fit_logistic(layout, fitted, held_out, start, settings);
  result.weights.values = game.weights_format().rounded(fit.weights, start);
  result.weights.standard_errors = fit.sampling_errors;
  result.constant = fit.constant;
  result.steps = fit.steps;
  result.loss_before = mean_loss(layout, held_out, start, settings.threads);
  result.loss_after = mean_loss(layout, held_out, result.weights.values, settings.threads);
  if (regressor.resamples) {
    settings.estimates_errors = false;
    ProgressCounter progress(regressor.runtime, "resamples", 0, regressor.resamples);
    std::int64_t done = 0;
    result.weights.standard_errors = bootstrap_errors(
        fitted, *regressor.resamples, regressor.seed, [&](const TrainingSets& resample) {
          if (stop.stop_requested()) {
            throw Interrupted("interrupted; no weights were written");
          }
          std::vector<double> named =
              fit_logistic(layout, resample, held_out, start, settings).weights;
          named.resize(layout.named.size() * layout.phases_of(start));
          progress.update(++done);
          return named;
        });
  }
  for (std::size_t index = 0; double& error : result.weights.standard_errors) {
    error = std::hypot(error, fit.prior_errors[index++]);
  }
}

/// The largest power of two for which each weight has enough positions, counting symmetric ones.
std::size_t units_for(const LoadedGame& game, std::size_t positions) {
  constexpr std::size_t kPositionsForAWeight = 50;
  const InputLayout& layout = game.features->input_layout();
  const std::size_t affordable = positions * layout.symmetries().size() /
                                 (kPositionsForAWeight * std::max<std::size_t>(layout.inputs(), 1));
  return std::clamp<std::size_t>(std::bit_floor(affordable), 1, game.presets.network.most_units);
}

/// Few positions make small minibatches, for which threads would mostly wait for each other.
int threads_for(std::size_t positions, int most) {
  constexpr std::size_t kPositionsForAThread = 100'000;
  return static_cast<int>(std::clamp<std::size_t>(positions / kPositionsForAThread, 1, most));
}

std::string checkpoint_path(const WeightsFile& out, int index) {
  return out.path() + (index == 0 ? ".checkpoint" : fmt::format(".checkpoint{}", index + 1));
}

void fit_a_network(Regressor& regressor, std::span<const TrainingData> data, Weights start,
                   const std::stop_token& stop, Regression& result) {
  const LoadedGame& game = regressor.game;
  const GameShards held_out = shards_of(data, &TrainingData::held_out, &Shards::games);
  result.loss_before = sampled_loss(*game.rules, *game.features, held_out, start);
  if (!start.network && !game.presets.network.has_linear_part) {
    start.values.clear();
  }
  const std::size_t units =
      regressor.options.units.value_or(units_for(game, result.fitted_positions));
  std::optional<ProgressCounter> counter;
  const auto show = [&](std::int64_t steps, std::int64_t total, double loss) {
    if (!counter) {
      counter.emplace(regressor.runtime, "minibatches", steps, total);
    }
    counter->update(steps, fmt::format("loss {:.4f}", loss));
  };
  NetworkFit fit = fit_network(
      *game.rules, *game.features, shards_of(data, &TrainingData::fitted, &Shards::games), held_out,
      with_units(*game.features, std::move(start), units, regressor.seed),
      {.epochs = regressor.options.epochs.value_or(FitOptions::kDefaultEpochs),
       .seed = regressor.seed,
       .threads = threads_for(result.fitted_positions, regressor.threads),
       .checkpoint = checkpoint_path(regressor.out, regressor.checkpoints++),
       .stop = stop,
       .progress = show});
  result.weights = std::move(fit.weights);
  result.steps = fit.steps;
  result.loss_after = fit.held_out_loss;
  result.training_loss = fit.training_loss;
  result.quantisation_error = fit.quantisation_error;
}

}  // namespace

Weights Regressor::shaped(const Weights& weights) const {
  Weights start = weights;
  if (!options.plain && !weights.network) {
    start.values = game.features->weight_layout().full(weights.values);
  }
  return start;
}

TrainingData Regressor::load(LogReader& log, std::span<const LoggedRun> runs,
                             const LabelSettings& labels, const Weights& weights,
                             int hold_out_one_in, const std::stop_token& stop) const {
  if (out.is_for_a_network()) {
    // A network needs all the data that it can get, and a few thousand games measure a loss well.
    constexpr std::int64_t kEnoughHeldOut = 4000;
    std::int64_t games = 0;
    for (const LoggedRun& run : runs) {
      games += run.games;
    }
    hold_out_one_in = std::max(hold_out_one_in, static_cast<int>(games / kEnoughHeldOut));
  }
  return load_training_data(
      log, runs,
      {*game.rules, *game.features, game.oracle, labels, std::make_shared<const Weights>(weights),
       out.is_for_a_network(), hold_out_one_in, threads, stop});
}

Regression Regressor::fit(std::span<const TrainingData> data, const Weights& start,
                          const std::stop_token& stop) {
  Regression result;
  for (const TrainingData& some : data) {
    result.fitted_positions += some.fitted.positions();
    result.held_out_positions += some.held_out.positions();
  }
  out.is_for_a_network() ? fit_a_network(*this, data, start, stop, result)
                         : fit_linear_weights(*this, data, start.values, stop, result);
  if (stop.stop_requested()) {
    throw Interrupted(out.is_for_a_network()
                          ? "interrupted; the same command continues from the checkpoint"
                          : "interrupted; no weights were written");
  }
  result.weights.game = game.spec;
  return result;
}

void Regressor::remove_checkpoints() {
  while (checkpoints > 0) {
    std::filesystem::remove(checkpoint_path(out, --checkpoints));
  }
}

}  // namespace ludolab
