#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/eval/nnue/network.hpp"

#include "support/games.hpp"

namespace ludolab::test {

/// The untuned weights, and a network with random weights on top of them.
Weights random_network(const LoadedGame& game, std::size_t units, std::uint64_t seed = 1);

/// A seat's active inputs, sorted, in a position's image under one of the symmetries.
std::vector<std::uint32_t> inputs_of(const LoadedGame& game, const AnyState& state, Seat seat,
                                     std::size_t symmetry = 0);

}  // namespace ludolab::test
