#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "ludolab/eval/fit/training_set.hpp"

namespace ludolab {

/// The cluster bootstrap. Each resample draws as many clusters as `positions` has, with
/// replacement. Returns the standard deviation of each number that `estimate` gives, over two or
/// more resamples.
std::vector<double> bootstrap_errors(
    const TrainingSets& positions, int resamples, std::uint64_t seed,
    const std::function<std::vector<double>(const TrainingSets&)>& estimate);

}  // namespace ludolab
