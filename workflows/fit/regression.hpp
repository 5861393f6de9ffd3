#pragma once

#include <span>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/eval/fit/logistic_fit.hpp"
#include "ludolab/workflows/fit/dataset.hpp"

namespace ludolab {

/// Fitted weights, and how well they predict the held-out games.
struct Regression {
  std::vector<double> weights;        ///< rounded as a weights file has them
  std::vector<std::size_t> constant;  ///< named features that never differ between the seats
  std::size_t fitted_positions = 0;
  std::size_t held_out_positions = 0;
  int steps = 0;
  double loss_before = 0;  ///< the mean cross-entropy on the held-out positions
  double loss_after = 0;
};

/// Texel tuning: logistic regression of the weights on the labelled positions of all shards.
Regression regress(const LoadedGame& game, std::span<const TrainingData> shards,
                   std::span<const double> start, const FitSettings& settings);

}  // namespace ludolab
