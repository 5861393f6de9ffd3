#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab::cli {

/// One of the things that `bench` counts in a second.
struct BenchRate {
  std::string_view key;  ///< in JSON
  std::string_view heading;
};

inline constexpr std::array<BenchRate, 4> kBenchRates = {{{"perft_per_second", "perft/s"},
                                                          {"playouts_per_second", "playouts/s"},
                                                          {"moves_per_second", "moves/s"},
                                                          {"nodes_per_second", "nodes/s"}}};

/// A rate as it was measured in each round.
using RateSamples = std::vector<double>;

struct GameSpeeds {
  std::string game;
  std::uint64_t signature = 0;  ///< a hash of the moves and node counts of fixed searches
  int perft_depth = 0;
  std::uint64_t perft_nodes = 0;
  std::array<RateSamples, kBenchRates.size()> rates;
};

struct BenchResults {
  std::string program;  ///< its release and commit
  std::string processor;
  int threads = 1;
  /// The speed of a fixed loop that has nothing to do with any game. It shows how fast the machine
  /// was. Only results that can be compared have it.
  RateSamples reference;
  std::vector<GameSpeeds> games;
};

}  // namespace ludolab::cli
