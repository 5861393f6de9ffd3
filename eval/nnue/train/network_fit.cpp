#include "ludolab/eval/nnue/train/network_fit.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <numbers>

#include "ludolab/eval/fit/softmax_loss.hpp"
#include "ludolab/eval/nnue/train/checkpoint.hpp"
#include "ludolab/eval/nnue/train/sampler.hpp"
#include "ludolab/eval/nnue/train/trainable_model.hpp"
#include "ludolab/util/stopwatch.hpp"

namespace ludolab {
namespace {

/// A loss is measured on at most this many minibatches, which is about half a million positions.
constexpr std::int64_t kMostMeasuredBatches = 128;

std::size_t linear_rows_of(const AnyFeatures& features, const Weights& weights) {
  return weights.values.size() / features.weight_layout().phases_of(weights.values);
}

/// The sampler for measurements, which sees positions as they were played.
MinibatchSampler plain_sampler(const AnyGame& game, const AnyFeatures& features,
                               const GameShards& shards, const Weights& weights) {
  return {game, shards, Minibatch(features, linear_rows_of(features, weights)), 1, 0};
}

/// A linear warm-up, and then cosine decay.
double learning_rate_at(std::int64_t step, std::int64_t steps) {
  constexpr double kPeak = 0.003;
  constexpr double kWarmUp = 0.02;
  constexpr double kLeast = 0.01;
  const double done = static_cast<double>(step + 1) / static_cast<double>(steps);
  return kPeak * std::min(done / kWarmUp, 1.0) *
         std::lerp(kLeast, 1.0, (1 + std::cos(std::numbers::pi * done)) / 2);
}

/// Hashes all that decides a fit's result.
std::uint64_t key_of(const GameShards& shards, TrainableModel& model, const Weights& start,
                     std::int64_t steps, std::uint64_t seed) {
  std::uint64_t key = combine(mix(seed), steps);
  for (const GameShard* shard : shards) {
    key = combine(key, shard->hash());
  }
  for (Term* const term : model.terms()) {
    for (const float value : term->parameters().values) {
      key = combine(key, std::bit_cast<std::uint32_t>(value));
    }
  }
  for (const double value : start.values) {
    key = combine(key, std::bit_cast<std::uint64_t>(value));
  }
  return key;
}

double quantisation_error(const AnyFeatures& features, MinibatchSampler sampler,
                          TrainableModel& model, const Weights& weights) {
  const int seats = features.input_layout().seats();
  const auto evaluator = features.evaluator(weights);
  double sum = 0;
  double positions = 0;
  for (std::int64_t number = 0; number < std::min<std::int64_t>(sampler.batches_in_an_epoch(), 8);
       ++number) {
    model.forward(sampler.minibatch(number, 1));
    auto strength = model.strengths().begin();
    sampler.for_each_position(number, [&](const AnyState& state, const SeatValues&, std::size_t) {
      SeatValues exact{};
      std::copy_n(std::exchange(strength, strength + seats), seats, exact.begin());
      sum += std::abs(log_odds(evaluator->value(state), 0, seats) - log_odds(exact, 0, seats));
      ++positions;
    });
  }
  return sum / std::max(positions, 1.0);
}

}  // namespace

Weights with_units(const AnyFeatures& features, Weights start, std::size_t units,
                   std::uint64_t seed) {
  constexpr float kSpread = 0.05F;
  constexpr float kFirstBias = 0.3F;
  const InputLayout& layout = features.input_layout();
  const NetworkParameters old =
      start.network ? start.network->parameters()
                    : NetworkParameters::zeros(layout.inputs(), 0, layout.seats(),
                                               std::max(features.weight_layout().phases, 2));
  const std::size_t blocks = (std::max(units, old.units) - 1) / HiddenBlock::kUnits + 1;
  NetworkParameters grown =
      NetworkParameters::zeros(old.inputs, blocks * HiddenBlock::kUnits, old.heads, old.phases);
  Random random(seed);
  std::ranges::generate(grown.hidden_weights,
                        [&] { return kSpread * static_cast<float>(2 * random.fraction() - 1); });
  std::ranges::fill(grown.hidden_bias, kFirstBias);
  for (const auto layer : {&NetworkParameters::hidden_weights, &NetworkParameters::hidden_bias,
                           &NetworkParameters::output_weights}) {
    for (std::size_t index = 0; index < (old.*layer).size(); ++index) {
      (grown.*layer)[index / old.units * grown.units + index % old.units] = (old.*layer)[index];
    }
  }
  grown.output_bias = old.output_bias;
  start.network = std::make_shared<const Network>(std::move(grown));
  return start;
}

double sampled_loss(const AnyGame& game, const AnyFeatures& features, const GameShards& shards,
                    const Weights& weights) {
  MinibatchSampler sampler = plain_sampler(game, features, shards, weights);
  const auto evaluator = features.evaluator(weights);
  double sum = 0;
  double positions = 0;
  for (std::int64_t number = 0;
       number < std::min(sampler.batches_in_an_epoch(), kMostMeasuredBatches); ++number) {
    sampler.for_each_position(
        number, [&](const AnyState& state, const SeatValues& targets, std::size_t /*image*/) {
          SeatValues results = evaluator->value(state);
          sum += softmax_loss(results, game.seats(), [&](Seat seat) { return targets[seat]; });
          ++positions;
        });
  }
  return sum / positions;
}

NetworkFit fit_network(const AnyGame& game, const AnyFeatures& features, const GameShards& fitted,
                       const GameShards& held_out, const Weights& start,
                       const NetworkFitSettings& settings) {
  constexpr double kWeightDecay = 0.05;
  constexpr std::int64_t kStepsBetweenReports = 100;
  constexpr double kSecondsBetweenCheckpoints = 30;
  MinibatchSampler sampler(game, fitted, Minibatch(features, linear_rows_of(features, start)),
                           features.input_layout().symmetries().size(), settings.seed);
  TrainableModel model(features, start, sampler.minibatch(0, settings.threads), settings.threads);
  const std::int64_t steps =
      std::max<std::int64_t>(std::llround(settings.epochs * sampler.batches_in_an_epoch()), 1);
  const Checkpoint checkpoint(settings.checkpoint,
                              key_of(fitted, model, start, steps, settings.seed));
  Stopwatch since_checkpoint;
  double loss = 0;
  double positions = 0;
  for (std::int64_t step = checkpoint.restore(model); step < steps; ++step) {
    if (settings.stop.stop_requested()) {
      checkpoint.save(model, step);
      return {};
    }
    if (since_checkpoint.seconds() > kSecondsBetweenCheckpoints) {
      checkpoint.save(model, step);
      since_checkpoint = {};
    }
    const Minibatch& batch = sampler.minibatch(step, settings.threads);
    loss += model.forward(batch);
    positions += static_cast<double>(batch.positions());
    model.backward(batch, AdamWStep{step, learning_rate_at(step, steps), kWeightDecay});
    if (settings.progress && (step + 1) % kStepsBetweenReports == 0) {
      settings.progress(step + 1, steps, std::exchange(loss, 0) / std::exchange(positions, 0));
    }
  }
  checkpoint.save(model, steps);
  const Weights weights = model.weights();
  return {weights, steps, sampled_loss(game, features, fitted, weights),
          sampled_loss(game, features, held_out, weights),
          quantisation_error(features, plain_sampler(game, features, held_out, weights), model,
                             weights)};
}

}  // namespace ludolab
