#pragma once

#include <functional>
#include <span>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/cli/bench/results.hpp"

namespace ludolab::cli {

inline constexpr int kBenchRounds = 15;

/// Takes one sample of each rate, by the wall clock. `seconds` are for each game.
BenchResults measure_once(const Registry& registry, std::span<const LoadedGame> games,
                          double seconds, int threads);

/// Takes a sample of each rate in each of `kBenchRounds` rounds, so that a slow spell of the
/// machine hits all rates alike. One thread is timed by its processor time, which other programs
/// change far less than the wall-clock time. `progress` gets the rounds that are done.
BenchResults measure_in_rounds(const Registry& registry, std::span<const LoadedGame> games,
                               double seconds, int threads,
                               const std::function<void(int)>& progress);

}  // namespace ludolab::cli
