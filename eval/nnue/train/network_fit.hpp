#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>

#include "ludolab/eval/any_features.hpp"
#include "ludolab/eval/nnue/train/game_shard.hpp"
#include "ludolab/eval/weights.hpp"

namespace ludolab {

struct NetworkFitSettings {
  double epochs = 1;  ///< passes over the training positions
  std::uint64_t seed = 0;
  int threads = 1;
  /// A file from which a stopped fit resumes; none if empty. The caller deletes it once the result
  /// is safe.
  std::string checkpoint;
  std::stop_token stop;
  /// Called now and then with the steps made, their total, and the recent training loss.
  std::function<void(std::int64_t, std::int64_t, double)> progress;
};

struct NetworkFit {
  Weights weights;  ///< only the linear part and the network are set
  std::int64_t steps = 0;
  double training_loss = 0;  ///< of the result, on a sample of the fitted positions
  double held_out_loss = 0;  ///< of the quantised result, as searches use it
  /// The mean difference in log-odds between the quantised network and the exact one.
  double quantisation_error = 0;
};

/// Returns `start` with a network of at least `units` hidden units, and of whole blocks. New units
/// have random weights from the inputs and none to the output, so they change no evaluation.
Weights with_units(const AnyFeatures& features, Weights start, std::size_t units,
                   std::uint64_t seed);

/// The mean cross-entropy of any weights on a fixed sample of the positions.
double sampled_loss(const AnyGame& game, const AnyFeatures& features, const GameShards& shards,
                    const Weights& weights);

/// Fits a network and its linear part by minibatch AdamW, with a cosine schedule of the learning
/// rate. `start` must come from `with_units`. After a stop, the result is not set.
NetworkFit fit_network(const AnyGame& game, const AnyFeatures& features, const GameShards& fitted,
                       const GameShards& held_out, const Weights& start,
                       const NetworkFitSettings& settings);

}  // namespace ludolab
