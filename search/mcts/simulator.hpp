#pragma once

#include <cstddef>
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

/// The root moves that one thread searches: every `stride`th in the order of their priors, starting
/// at index `first`.
struct RootShare {
  std::size_t first = 0;
  std::size_t stride = 1;
};

struct SimulationStats {
  std::uint32_t simulations = 0;
  int depth = 0;  ///< the most decisions that a simulation made inside the tree
};

/// Runs MCTS simulations on one tree. It is aligned so that two threads share no cache line.
class alignas(128) Simulator {
 public:
  virtual ~Simulator() = default;

  /// The tree's root must stand for the turn's position. In a game with secrets it must be new.
  virtual void begin(const Turn<AnyGame>& turn, RootShare share) = 0;

  /// Runs at least one simulation, and at most `most`.
  virtual SimulationStats simulate(std::uint64_t most, Random& random, Budget& budget) = 0;
};

}  // namespace ludolab
