#include "ludolab/cli/bench/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "ludolab/stats/trimmed_means.hpp"

namespace ludolab::cli {
namespace {

/// The chance that sampling error exceeds its margin in any of the rates.
constexpr double kFamilywiseAlpha = 0.05;
/// Where its code and data happen to lie changes a process's speed in all of its samples alike.
constexpr double kLayoutMargin = 0.05;

/// Noise scales a rate, so the test is on logarithms.
MeanDifference log_ratio(RateSamples before, RateSamples now, double alpha) {
  // A game that is over at once has rates of 0.
  constexpr double kLeastRate = 1e-3;
  for (RateSamples* samples : {&before, &now}) {
    for (double& rate : *samples) {
      rate = std::log(std::max(rate, kLeastRate));
    }
  }
  return yuen_difference(before, now, alpha);
}

RateChange rate_change(MeanDifference ratio, double drift) {
  // A rate need not follow the reference loop, so drift may explain a change but never reveals one.
  const double direction = std::copysign(1.0, ratio.difference);
  const double margin = ratio.error + std::max(direction * drift, 0.0) + kLayoutMargin;
  return {std::expm1(ratio.difference), std::abs(std::expm1(direction * margin))};
}

}  // namespace

const GameSpeeds* find_speeds(const BenchResults& results, std::string_view game) {
  const auto found = std::ranges::find(results.games, game, &GameSpeeds::game);
  return found == results.games.end() ? nullptr : &*found;
}

BenchComparison compare_results(const BenchResults& before, const BenchResults& now) {
  const double drift = log_ratio(before.reference, now.reference, kFamilywiseAlpha).difference;
  BenchComparison comparison{.drift = std::expm1(drift)};
  for (const GameSpeeds& speeds : now.games) {
    if (const GameSpeeds* const saved = find_speeds(before, speeds.game)) {
      comparison.games.push_back({*saved, speeds});
    }
  }
  for (GameComparison& game : comparison.games) {
    // The Bonferroni correction.
    const double alpha =
        kFamilywiseAlpha / static_cast<double>(comparison.games.size() * kBenchRates.size());
    for (std::size_t rate = 0; rate < kBenchRates.size(); ++rate) {
      game.rates[rate] =
          rate_change(log_ratio(game.before.rates[rate], game.now.rates[rate], alpha), drift);
    }
  }
  return comparison;
}

}  // namespace ludolab::cli
