#include "ludolab/rl/search/puct.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace ludolab::rl::puct {

std::size_t select(const Node& node, std::span<const Edge> edges, float c_puct) {
  const auto visits = static_cast<float>(node.visits + 1);
  const float exploration = c_puct * std::sqrt(visits);
  float value_sum = node.value;
  float visited_prior = 0;
  float best_bound = -1;
  std::size_t best = 0;
  for (std::size_t index = 0; index < node.visited_edges; ++index) {
    const Edge& edge = edges[index];
    value_sum += edge.value_sum;
    visited_prior += edge.prior;
    const float bound = edge.q() + exploration * edge.prior / static_cast<float>(edge.visits + 1);
    best = bound > best_bound ? index : best;
    best_bound = std::max(bound, best_bound);
  }
  // First-play urgency: an unvisited move is taken to be a little worse than the node's mean.
  constexpr float kReduction = 0.1F;
  const float urgency = value_sum / visits - kReduction * std::sqrt(visited_prior);
  const std::size_t next = node.visited_edges;
  return next < edges.size() && urgency + exploration * edges[next].prior > best_bound ? next
                                                                                       : best;
}

void add_dirichlet_noise(std::span<Edge> edges, const SearchSettings& settings, Random& random) {
  constexpr float kConcentration = 10;
  std::gamma_distribution<double> gamma(
      settings.dirichlet_alpha.value_or(kConcentration / static_cast<float>(edges.size())));
  std::minstd_rand generator(random.next());
  std::vector<double> noise(edges.size());
  std::ranges::generate(noise,
                        [&] { return gamma(generator) + std::numeric_limits<double>::min(); });
  const double sum = std::accumulate(noise.begin(), noise.end(), 0.0);
  for (std::size_t index = 0; index < edges.size(); ++index) {
    edges[index].prior = std::lerp(edges[index].prior, static_cast<float>(noise[index] / sum),
                                   settings.dirichlet_fraction);
  }
}

std::size_t most_visited(std::span<const Edge> visited) {
  const auto rank = [](const Edge& edge) { return std::pair(edge.visits, edge.value_sum); };
  return std::ranges::max_element(visited, {}, rank) - visited.begin();
}

std::size_t sample_by_visits(const Node& node, std::span<const Edge> edges, Random& random) {
  std::size_t index = 0;
  for (std::uint32_t left = random.below(node.visits); left >= edges[index].visits; ++index) {
    left -= edges[index].visits;
  }
  return index;
}

}  // namespace ludolab::rl::puct
