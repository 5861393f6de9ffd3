#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/game_record.hpp"
#include "ludolab/core/line.hpp"
#include "ludolab/core/playout.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/agent_pool.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/selfplay/move_text_cache.hpp"
#include "ludolab/selfplay/move_timer.hpp"
#include "ludolab/selfplay/openings/book.hpp"

namespace ludolab {

/// The random stream of the agent in one seat of a game.
Random agent_stream(const GameRecord& record, Seat seat);

/// Returns a random move in place of the agent's, with probability `explore`.
inline std::optional<AnyMove> exploring_move(double explore, RandomPlay<AnyGame>& random_play,
                                             const AnyState& state, Random& random) {
  if (explore > 0 && random.fraction() < explore) {
    return random_play.draw(state, random);
  }
  return std::nullopt;
}

/// Copies a search's score, depth, nodes and principal variation.
void record_search(const AnyGame& game, const Choice<AnyMove>& choice, PlyRecord& ply);

/// Selects a game's opening and its stream of chance outcomes. The games of a round share both,
/// unless the game has secrets, which one game would reveal to the next.
inline std::int64_t chance_index(const AnyGame& game, const Slot& slot) {
  return game.has_secrets() ? slot.index : slot.round;
}

/// Runs games on one thread: asks the agents for moves, checks the moves and clocks, and draws the
/// chance outcomes.
class Referee {
 public:
  Referee(const AnyGame& game, std::span<const Player> players, const BatchSettings& settings);

  /// Returns nullopt after a stop request, because the search may have been cut short, or the same
  /// signal may have killed an engine.
  std::optional<GameRecord> play(const Slot& slot, const Opening& opening,
                                 const std::stop_token& stop);

 private:
  struct SeatedAgent {
    Agent* agent;
    Turn<AnyGame> turn;  ///< its latest; the first of its clocks is the seat's own
  };

  /// Gives each seat an agent and resets it. A player with several seats gets several agents.
  void seat_agents(const GameRecord& record, const std::stop_token& stop);
  void update_visible_clocks(Seat mover);
  void play_opening(const Opening& opening, GameRecord& record);
  /// Returns a legal move that came in time, or throws a Forfeit.
  AnyMove request_move(PlyRecord& ply);
  Outcome forfeit_outcome(const Forfeit& fault, Seat offender, GameRecord& record);

  const AnyGame& game_;
  std::span<const Player> players_;
  const BatchSettings& settings_;
  MoveStack<AnyGame> moves_;
  RandomPlay<AnyGame> random_play_;
  AgentPool agents_;
  MoveTextCache texts_;
  MoveTimer timer_;
  Line empty_line_;
  Line line_;                        ///< the game so far, which keeps its memory for the next
  std::vector<Random> streams_;      ///< by seat
  std::vector<SeatedAgent> seated_;  ///< by seat
};

}  // namespace ludolab
