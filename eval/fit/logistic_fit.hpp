#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "ludolab/eval/fit/training_set.hpp"

namespace ludolab {

struct FitSettings {
  std::vector<std::size_t> frozen;  ///< rows that keep their starting weights
  double ridge = 20;                ///< L2 regularisation of each entry towards its start
  int most_steps = 100;             ///< L-BFGS steps of the stage with tables
  int threads = 1;
  std::stop_token stop;
  bool estimates_errors = false;  ///< the positions must then be in clusters
};

struct Fit {
  std::vector<double> weights;
  std::vector<std::size_t> constant;  ///< named features that never differ between seats
  int steps = 0;

  // These are for the named weights at the end of the first stage, and 0 for one that was not
  // fitted. The sum of their squares is a weight's posterior variance.

  /// How much a weight varies with the sample, by the cluster-robust sandwich estimator.
  std::vector<double> sampling_errors;
  /// The uncertainty that the regularisation, read as a Gaussian prior, leaves in a weight. It is
  /// infinite if that prior determines the weight more than the data do.
  std::vector<double> prior_errors;
};

// In these functions, the weights must have the shape that the training sets were made for.

/// The mean cross-entropy between the targets and the results that the weights predict.
double mean_loss(const WeightLayout& layout, const TrainingSets& positions,
                 std::span<const double> weights, int threads = 1);

/// A difference between two mean losses on the same positions.
struct LossChange {
  double mean = 0;
  double standard_error = 0;  ///< cluster-robust
};

/// Returns the mean loss of `changed` less that of `original`. The positions must be in clusters.
LossChange loss_change(const WeightLayout& layout, const TrainingSets& positions,
                       std::span<const double> original, std::span<const double> changed);

/// Texel tuning, as multinomial logistic regression by L-BFGS: first of the named weights, and then
/// of all. L2 regularisation towards `start` and between neighbouring phases keeps the weights
/// finite and smooth. The second stage stops early at the least loss on `held_out`, if that has
/// positions. The result does not depend on the number of threads.
Fit fit_logistic(const WeightLayout& layout, const TrainingSets& positions,
                 const TrainingSets& held_out, std::span<const double> start,
                 const FitSettings& settings);

}  // namespace ludolab
