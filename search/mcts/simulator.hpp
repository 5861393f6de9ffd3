#pragma once

#include <cstddef>
#include <cstdint>

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

inline constexpr int kLargestBatch = 64;

struct UctSettings {
  double exploration = 0;
  /// Progressive widening: a node tries 1 + widening * sqrt(visits) moves, or with 0 all of them.
  double widening = 0;
  /// If above 0, PUCT (Rosin, 2011) picks moves, with priors that are a softmax of their
  /// evaluations at this temperature.
  double puct = 0;
  int rollout_plies = 0;
  std::uint32_t batch = 1;
  bool solver = false;
};

/// The part of the root's moves that one tree has: in the order of their priors, every `stride`th
/// from the one at `first`.
struct RootShare {
  std::size_t first = 0;
  std::size_t stride = 1;
};

struct Simulated {
  std::uint32_t simulations = 0;
  int depth = 0;  ///< the most decisions that one of them made in the tree
};

/// Runs MCTS simulations on one tree. It is aligned so that two threads share no cache line.
class alignas(128) Simulator {
 public:
  virtual ~Simulator() = default;

  /// The tree's root must stand for the turn's position. In a game with secrets it must be new.
  virtual void begin(const Turn<AnyGame>& turn, RootShare share) = 0;

  /// Runs at least one simulation, and at most `most`.
  virtual Simulated simulate(std::uint64_t most, Random& random, Budget& budget) = 0;
};

}  // namespace ludolab
