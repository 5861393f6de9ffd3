#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/game_record.hpp"

namespace ludolab {

/// Runs games on one thread: asks the agents, checks their moves, and throws the dice.
class Referee {
 public:
  Referee(const AnyGame& game, std::span<const Player> players, std::uint64_t seed, int max_plies);

  /// Gives nothing if it is stopped: a search that was cut short must not count.
  std::optional<GameRecord> play(const Slot& slot, std::span<const AnyMove> opening,
                                 const std::stop_token& stop);

 private:
  /// A fresh agent for each seat. A player who has several seats gets several agents.
  std::vector<Agent*> seat_agents(const Slot& slot);
  bool is_legal(const AnyState& state, AnyMove move);

  const AnyGame& game_;
  std::span<const Player> players_;
  std::uint64_t seed_;
  int max_plies_;
  MoveStack<AnyGame> moves_;
  RandomPlay<AnyGame> dice_;
  std::vector<std::vector<std::unique_ptr<Agent>>> agents_;  ///< by player
};

}  // namespace ludolab
