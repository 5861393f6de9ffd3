#pragma once

#include <cstddef>
#include <span>

#include "ludolab/rl/search/node.hpp"
#include "ludolab/rl/search/settings.hpp"
#include "ludolab/util/random.hpp"

// AlphaZero's rules for choosing an edge (Silver et al., 2018).
namespace ludolab::rl::puct {

/// Returns the index of the edge with the highest upper confidence bound.
std::size_t select(const Node& node, std::span<const Edge> edges, float c_puct);

void add_dirichlet_noise(std::span<Edge> edges, const SearchSettings& settings, Random& random);

std::size_t most_visited(std::span<const Edge> visited);
std::size_t sample_by_visits(const Node& node, std::span<const Edge> edges, Random& random);

}  // namespace ludolab::rl::puct
