#pragma once

#include <cstdint>

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

inline constexpr int kMaxBatch = 64;

struct UctSettings {
  double exploration = 0;
  /// Progressive widening: a node tries 1 + widening * sqrt(visits) moves, or with 0 all of them.
  double widening = 0;
  /// If above 0, selection uses PUCT (Rosin, 2011), with priors that are a softmax of the moves'
  /// evaluations at this temperature.
  double puct = 0;
  int rollout_plies = 0;
  std::uint32_t batch = 1;
  bool solver = false;
};

struct SimulationStats {
  std::uint32_t simulations = 0;
  int depth = 0;  ///< the most decisions that a simulation made inside the tree
};

/// Runs one thread's MCTS simulations on a tree. It is aligned so that two threads share no cache
/// line.
class alignas(128) Simulator {
 public:
  virtual ~Simulator() = default;

  /// Begins a search of the tree as one of `threads`. Its root must stand for the turn's
  /// position, and in a game with secrets it must be new.
  virtual void begin(const Turn<AnyGame>& turn, int thread, int threads) = 0;

  /// Runs at least one simulation unless the root is proven, and at most `most`.
  virtual SimulationStats simulate(std::uint64_t most, Random& random, Budget& budget) = 0;

  /// Brings the tree's statistics up to date with all simulations so far.
  virtual void flush() = 0;
};

}  // namespace ludolab
