#pragma once

#include <cstdint>

#include "ludolab/util/random.hpp"

namespace ludolab {

/// The random streams of a run. Each derives from the run's seed and a place in its schedule, never
/// from a thread.
enum class Stream : std::uint64_t { kOpening, kChanceEvents, kSeating, kGame, kStep };

/// A seed has 53 bits, so that it survives JSON readers that hold numbers as doubles.
constexpr std::uint64_t stream_seed(std::uint64_t run_seed, Stream stream, std::int64_t place) {
  return combine(combine(mix(run_seed), static_cast<std::uint64_t>(stream)), place) >> 11;
}

}  // namespace ludolab
