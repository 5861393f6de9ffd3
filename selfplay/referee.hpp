#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/agent_pool.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/selfplay/openings/book.hpp"

namespace ludolab {

/// The games of a round share their opening and their throws, unless one would then betray the
/// secrets of the next.
inline std::int64_t luck_index(const AnyGame& game, const Slot& slot) {
  return game.has_secrets() ? slot.index : slot.round;
}

/// Runs games on one thread: asks the agents, checks their moves and clocks, and throws the dice.
class Referee {
 public:
  Referee(const AnyGame& game, std::span<const Player> players, const BatchSettings& settings);

  /// Gives nothing if it is stopped: neither a search that was cut short nor an engine that the
  /// same signal killed may count.
  std::optional<GameRecord> play(const Slot& slot, const Opening& opening,
                                 const std::stop_token& stop);

 private:
  struct SeatedAgent {
    Agent* agent;
    Random random;
    Limits limits;  ///< its own clock, which runs, is the first
    std::size_t known_plies = 0;
  };

  /// A fresh agent for each seat. A player who has several seats gets several agents.
  void seat_agents(const GameRecord& record);
  void show_clocks(Seat mover);
  void play_opening(const Opening& opening, Line& line, GameRecord& record);
  /// Gives a legal move that came in time, or throws a Forfeit.
  AnyMove ask(const Line& line, PlyRecord& ply, const std::stop_token& stop);
  Outcome rule_on(const Forfeit& fault, Seat culprit, GameRecord& record);

  const AnyGame& game_;
  std::span<const Player> players_;
  const BatchSettings& settings_;
  MoveStack<AnyGame> moves_;
  RandomPlay<AnyGame> dice_;
  AgentPool agents_;
  std::vector<SeatedAgent> table_;  ///< by seat
};

}  // namespace ludolab
