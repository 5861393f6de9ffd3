#pragma once

#include <cstdint>

#include "ludolab/util/random.hpp"

namespace ludolab {

/// All of a run's randomness derives from its seed and a place in its schedule, never a thread.
enum class Stream : std::uint64_t { kOpening, kLuck, kSeating, kGame, kStep };

/// 53 bits, so that a seed survives JSON readers that hold numbers as doubles.
constexpr std::uint64_t stream_seed(std::uint64_t run_seed, Stream stream, std::int64_t place) {
  return combine(combine(mix(run_seed), static_cast<std::uint64_t>(stream)), place) >> 11;
}

}  // namespace ludolab
