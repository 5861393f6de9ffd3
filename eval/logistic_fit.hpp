#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ludolab/eval/training_set.hpp"

namespace ludolab {

struct FitSettings {
  std::vector<std::size_t> frozen;  ///< features that keep their starting weights
  int threads = 1;
};

struct Fit {
  std::vector<double> weights;
  std::vector<std::size_t> constant;  ///< features that never differ between seats, and so stay
};

/// The mean cross-entropy between the results and those that the weights predict.
double mean_loss(const TrainingSet& positions, std::span<const double> weights, int threads = 1);

/// Multinomial logistic regression by Newton's method. A slight pull towards `start` keeps the
/// weights finite where the data would not. The answer doesn't depend on the number of threads.
Fit fit_logistic(const TrainingSet& positions, std::span<const double> start,
                 const FitSettings& settings);

}  // namespace ludolab
