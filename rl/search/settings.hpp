#pragma once

#include <optional>

namespace ludolab::rl {

enum class Algorithm { kPuct, kGumbel };

struct SearchSettings {
  Algorithm algorithm = Algorithm::kGumbel;
  int simulations = 32;  ///< besides the evaluation of the root
  /// Adds Dirichlet noise to PUCT's root, or Gumbel noise to that of Gumbel AlphaZero.
  bool root_noise = false;

  // For PUCT.
  float c_puct = 1.25F;
  float dirichlet_fraction = 0.25F;
  std::optional<float> dirichlet_alpha;  ///< if empty, it is 10 divided by the legal moves
  /// With root noise, a move before this ply is sampled in proportion to its visits.
  int sampled_plies = 30;

  // For Gumbel AlphaZero.
  int considered_moves = 16;
  float q_scale = 0.1F;
};

}  // namespace ludolab::rl
