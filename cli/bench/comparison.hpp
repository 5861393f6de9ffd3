#pragma once

#include <array>
#include <vector>

#include "ludolab/cli/bench/results.hpp"

namespace ludolab::cli {

/// How a rate differs from its saved samples. Both numbers are fractions of the saved rate.
struct RateChange {
  double change = 0;  ///< 0.25 is a quarter faster
  double noise = 0;   ///< the greatest change in that direction that would not count

  [[nodiscard]] bool is_faster() const { return change > noise; }
  [[nodiscard]] bool is_slower() const { return change < -noise; }
};

struct GameComparison {
  GameSpeeds before;
  GameSpeeds now;
  std::array<RateChange, kBenchRates.size()> rates;

  [[nodiscard]] bool signature_changed() const { return before.signature != now.signature; }
  [[nodiscard]] bool perft_changed() const {
    return before.perft_depth != now.perft_depth || before.perft_nodes != now.perft_nodes;
  }
};

struct BenchComparison {
  double drift = 0;  ///< the change of the reference loop's speed, as a fraction
  std::vector<GameComparison> games;
};

/// Null if the results lack the game.
const GameSpeeds* find_speeds(const BenchResults& results, std::string_view game);

/// Compares the games that both results have. A change counts only if it exceeds the sum of three
/// margins: the sampling error, the machine's drift, and what differs between any two processes.
BenchComparison compare_results(const BenchResults& before, const BenchResults& now);

}  // namespace ludolab::cli
