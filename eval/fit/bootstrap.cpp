#include "ludolab/eval/fit/bootstrap.hpp"

#include <cmath>
#include <map>

#include "ludolab/util/random.hpp"

namespace ludolab {
namespace {

/// By id, how often a resample has each cluster.
std::map<std::int64_t, int> draw_clusters(const TrainingSets& sets, Random& random) {
  std::vector<std::int64_t> ids;
  for (const TrainingSet* set : sets) {
    for (const TrainingSet::Cluster cluster : set->clusters()) {
      if (ids.empty() || ids.back() != cluster.id) {
        ids.push_back(cluster.id);
      }
    }
  }
  std::map<std::int64_t, int> draws;
  for (std::size_t draw = 0; draw < ids.size(); ++draw) {
    ++draws[ids[random.below(static_cast<std::uint32_t>(ids.size()))]];
  }
  return draws;
}

std::vector<TrainingSet> resample_clusters(const TrainingSets& sets, Random& random) {
  std::map<std::int64_t, int> draws = draw_clusters(sets, random);
  std::vector<TrainingSet> copies;
  for (const TrainingSet* set : sets) {
    TrainingSet& copy = copies.emplace_back(set->blank());
    for (std::size_t position = 0; const TrainingSet::Cluster cluster : set->clusters()) {
      for (const int times = draws[cluster.id]; position < cluster.end; ++position) {
        for (int time = 0; time < times; ++time) {
          copy.add_copy(*set, position);
        }
      }
    }
    copy.shrink_to_fit();
  }
  return copies;
}

}  // namespace

std::vector<double> bootstrap_errors(
    const TrainingSets& positions, int resamples, std::uint64_t seed,
    const std::function<std::vector<double>(const TrainingSets&)>& estimate) {
  Random random(seed);
  // Welford's method gives exactly 0 for a number that never changes.
  std::vector<double> means;
  std::vector<double> errors;
  for (int count = 1; count <= resamples; ++count) {
    const std::vector<TrainingSet> copies = resample_clusters(positions, random);
    TrainingSets resample;
    for (const TrainingSet& copy : copies) {
      resample.push_back(&copy);
    }
    const std::vector<double> numbers = estimate(resample);
    means.resize(numbers.size());
    errors.resize(numbers.size());
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      const double deviation = numbers[index] - means[index];
      means[index] += deviation / count;
      errors[index] += deviation * (numbers[index] - means[index]);
    }
  }
  for (double& error : errors) {
    error = std::sqrt(error / (resamples - 1));
  }
  return errors;
}

}  // namespace ludolab
