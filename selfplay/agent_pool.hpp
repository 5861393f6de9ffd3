#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

/// The agents of one thread. It keeps only those of the game in hand, so that memory doesn't grow
/// with the number of players, and a few engines besides, which are slow to start.
class AgentPool {
 public:
  explicit AgentPool(std::span<const Player> players) : players_(players) {}

  /// An agent for each of these players; one that is named twice gets two. They are valid until the
  /// next call.
  std::vector<Agent*> agents_for(std::span<const int> seated);

 private:
  struct Member {
    int player;
    std::unique_ptr<Agent> agent;
  };

  std::span<const Player> players_;
  std::vector<Member> members_;  ///< the last used first
};

}  // namespace ludolab
