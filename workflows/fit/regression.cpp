#include "ludolab/workflows/fit/regression.hpp"

#include <vector>

namespace ludolab {
namespace {

void add_sets(TrainingSets& list, const std::vector<TrainingSet>& sets) {
  for (const TrainingSet& set : sets) {
    if (set.positions() > 0) {
      list.push_back(&set);
    }
  }
}

}  // namespace

Regression regress(const LoadedGame& game, std::span<const TrainingData> shards,
                   std::span<const double> start, const FitSettings& settings) {
  TrainingSets fitted;
  TrainingSets held_out;
  for (const TrainingData& shard : shards) {
    add_sets(fitted, shard.fitted);
    add_sets(held_out, shard.held_out);
  }
  const WeightLayout layout = game.features->weight_layout();
  const Fit fit = fit_logistic(layout, fitted, held_out, start, settings);
  const std::vector<double> weights = game.weights_format().rounded(fit.weights, start);
  return {.weights = weights,
          .constant = fit.constant,
          .fitted_positions = count_positions(fitted),
          .held_out_positions = count_positions(held_out),
          .steps = fit.steps,
          .loss_before = mean_loss(layout, held_out, start, settings.threads),
          .loss_after = mean_loss(layout, held_out, weights, settings.threads)};
}

}  // namespace ludolab
