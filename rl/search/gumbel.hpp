#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/rl/search/node.hpp"
#include "ludolab/rl/search/settings.hpp"
#include "ludolab/util/random.hpp"

// Gumbel AlphaZero's rules for choosing an edge (Danihelka et al., 2022).
namespace ludolab::rl::gumbel {

/// Below the root, returns the edge whose share of the visits lags most behind the improved policy.
std::size_t select(const Node& node, std::span<const Edge> edges, float q_scale);

/// Returns, by edge, the softmax of the logits plus the scaled, completed Q-values.
std::vector<float> improved_policy(const Node& node, std::span<const Edge> edges, float q_scale);

/// Samples the root's moves without replacement, and finds the best by Sequential Halving.
class SequentialHalving {
 public:
  /// Moves the sampled edges to the front.
  void start(std::span<Edge> edges, const SearchSettings& settings, Random& random);

  std::size_t select(const Node& root, std::span<const Edge> edges);
  [[nodiscard]] std::size_t best(const Node& root, std::span<const Edge> edges) const;

 private:
  void start_phase(int survivors);
  [[nodiscard]] std::size_t best_with(std::uint32_t visits, const Node& root,
                                      std::span<const Edge> edges) const;

  std::vector<float> noisy_logits_;  ///< by sampled edge
  float q_scale_ = 0;
  int simulations_per_phase_ = 0;
  int survivors_ = 0;
  int left_in_phase_ = 0;
  std::uint32_t round_ = 0;  ///< the visits of the survivors that are due for another
};

}  // namespace ludolab::rl::gumbel
