#include "ludolab/rl/search/gumbel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace ludolab::rl::gumbel {
namespace {

/// The paper's σ of completed Q-values. They are first scaled to the range from 0 to 1, and the
/// result is shifted to be at most 0, so that its exponential cannot overflow.
class ScaledQ {
 public:
  ScaledQ(const Node& node, std::span<const Edge> edges, float q_scale) {
    constexpr float kVisitOffset = 50;
    constexpr float kSmallestRange = 1e-6F;
    float lowest = 1;
    float weighted = 0;
    std::uint32_t most_visits = 0;
    for (const Edge& edge : edges.first(node.visited_edges)) {
      const float q = edge.q();
      lowest = std::min(lowest, q);
      highest_ = std::max(highest_, q);
      weighted += edge.prior * q;
      visited_prior_ += edge.prior;
      most_visits = std::max(most_visits, edge.visits);
    }
    const auto visits = static_cast<float>(node.visits);
    mixed_value_ = (node.value + visits * weighted / visited_prior_) / (1 + visits);
    if (node.visited_edges < edges.size()) {
      lowest = std::min(lowest, mixed_value_);
      highest_ = std::max(highest_, mixed_value_);
    }
    scale_ = (kVisitOffset + static_cast<float>(most_visits)) * q_scale /
             std::max(highest_ - lowest, kSmallestRange);
  }

  float operator()(const Edge& edge) const {
    return scale_ * ((edge.visits > 0 ? edge.q() : mixed_value_) - highest_);
  }
  [[nodiscard]] float visited_prior() const { return visited_prior_; }

 private:
  float highest_ = 0;
  float visited_prior_ = 0;
  float mixed_value_;
  float scale_;
};

float gumbel_noise(Random& random) {
  const double uniform = random.fraction() + std::numeric_limits<double>::min();
  return static_cast<float>(-std::log(-std::log(uniform)));
}

}  // namespace

std::size_t select(const Node& node, std::span<const Edge> edges, float q_scale) {
  if (node.visits == 0) {
    return 0;
  }
  const ScaledQ sigma(node, edges, q_scale);
  const std::size_t candidates = std::min<std::size_t>(node.visited_edges + 1, edges.size());
  thread_local std::vector<float> weights;
  weights.resize(std::max(weights.size(), candidates));
  float sum = 0;
  for (std::size_t index = 0; index < candidates; ++index) {
    const Edge& edge = edges[index];
    const float factor = std::exp(sigma(edge));
    weights[index] = edge.prior * factor;
    sum +=
        edge.visits > 0 ? weights[index] : std::max(1 - sigma.visited_prior(), edge.prior) * factor;
  }
  const float per_visit = sum / static_cast<float>(node.visits + 1);
  for (std::size_t index = 0; index < candidates; ++index) {
    weights[index] -= per_visit * static_cast<float>(edges[index].visits);
  }
  const auto lags = std::span(weights).first(candidates);
  return std::ranges::max_element(lags) - lags.begin();
}

std::vector<float> improved_policy(const Node& node, std::span<const Edge> edges, float q_scale) {
  const ScaledQ sigma(node, edges, q_scale);
  std::vector<float> policy(edges.size());
  std::ranges::transform(edges, policy.begin(),
                         [&](const Edge& edge) { return edge.prior * std::exp(sigma(edge)); });
  const float sum = std::accumulate(policy.begin(), policy.end(), 0.0F);
  for (float& probability : policy) {
    probability /= sum;
  }
  return policy;
}

void SequentialHalving::start(std::span<Edge> edges, const SearchSettings& settings,
                              Random& random) {
  std::vector<std::pair<float, Edge>> ranked;
  ranked.reserve(edges.size());
  for (const Edge& edge : edges) {
    ranked.emplace_back(std::log(edge.prior) + (settings.root_noise ? gumbel_noise(random) : 0),
                        edge);
  }
  const int sampled =
      std::min({settings.considered_moves, settings.simulations, static_cast<int>(edges.size())});
  std::partial_sort(ranked.begin(), ranked.begin() + sampled, ranked.end(),
                    [](const auto& one, const auto& other) { return one.first > other.first; });
  noisy_logits_.clear();
  for (std::size_t index = 0; index < edges.size(); ++index) {
    noisy_logits_.push_back(ranked[index].first);
    edges[index] = ranked[index].second;
  }
  const auto phases = static_cast<int>(std::bit_width(static_cast<unsigned>(sampled - 1)));
  simulations_per_phase_ = settings.simulations / std::max(phases, 1);
  q_scale_ = settings.q_scale;
  round_ = 0;
  start_phase(sampled);
}

void SequentialHalving::start_phase(int survivors) {
  survivors_ = survivors;
  left_in_phase_ = survivors * std::max(simulations_per_phase_ / survivors, 1);
}

std::size_t SequentialHalving::select(const Node& root, std::span<const Edge> edges) {
  const std::size_t index = round_ == 0 ? root.visited_edges : best_with(round_, root, edges);
  --left_in_phase_;
  round_ += left_in_phase_ % survivors_ == 0 ? 1 : 0;
  if (left_in_phase_ == 0) {
    start_phase(survivors_ > 2 ? std::max(survivors_ / 2, 2) : survivors_);
  }
  return index;
}

std::size_t SequentialHalving::best(const Node& root, std::span<const Edge> edges) const {
  return best_with(std::ranges::max(edges, {}, &Edge::visits).visits, root, edges);
}

std::size_t SequentialHalving::best_with(std::uint32_t visits, const Node& root,
                                         std::span<const Edge> edges) const {
  const ScaledQ sigma(root, edges, q_scale_);
  float best_score = -std::numeric_limits<float>::infinity();
  std::size_t best = 0;
  for (std::size_t index = 0; index < root.visited_edges; ++index) {
    if (edges[index].visits == visits) {
      const float score = noisy_logits_[index] + sigma(edges[index]);
      best = score > best_score ? index : best;
      best_score = std::max(score, best_score);
    }
  }
  return best;
}

}  // namespace ludolab::rl::gumbel
