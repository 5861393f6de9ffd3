#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

/// The agents of one thread. It keeps only those of the current game, so that memory doesn't grow
/// with the number of players, and a few idle engines, which are slow to start.
class AgentPool {
 public:
  explicit AgentPool(std::span<const Player> players) : players_(players) {}

  /// Returns an agent for each entry of `seated`, so a player with two seats gets two. They are
  /// valid until the next call.
  std::span<Agent* const> agents_for(std::span<const int> seated);

 private:
  struct Entry {
    int player;
    std::unique_ptr<Agent> agent;
  };

  void reseat(std::span<const int> seated);

  std::span<const Player> players_;
  std::vector<Agent*> seated_;  ///< the agents of the first entries
  std::vector<Entry> entries_;  ///< the most recently used first
};

}  // namespace ludolab
