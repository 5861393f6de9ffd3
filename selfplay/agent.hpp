#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/eval/calibration.hpp"
#include "ludolab/search/search.hpp"
#include "ludolab/util/stopwatch.hpp"

namespace ludolab {

class Line;

// The reasons for which an agent loses before the rules have ended the game.
inline constexpr std::string_view kIllegalMoveReason = "illegal move";
inline constexpr std::string_view kOutOfTimeReason = "out of time";
inline constexpr std::string_view kTimeoutReason = "timeout";
inline constexpr std::string_view kCrashReason = "crash";
inline constexpr std::string_view kClosedPipeReason = "closed pipe";
inline constexpr std::string_view kFloodReason = "output flood";
inline constexpr std::string_view kRefusalReason = "refusal to play";
// These two end a game too, but are not counted as forfeits.
inline constexpr std::string_view kResignationReason = "resignation";
inline constexpr std::string_view kDrawClaimReason = "draw claim";  ///< by an engine's own rule

/// Thrown when an agent ends the game for one of the reasons above. The run continues.
class Forfeit : public std::runtime_error {
 public:
  Forfeit(std::string_view reason, const std::string& details)
      : std::runtime_error(details), reason_(reason) {}

  [[nodiscard]] std::string_view reason() const { return reason_; }
  [[nodiscard]] bool is_a_fault() const {
    return reason_ != kResignationReason && reason_ != kDrawClaimReason;
  }
  [[nodiscard]] Outcome outcome(Seat agent, int seats) const {
    return reason_ == kDrawClaimReason ? Outcome::draw(reason_)
                                       : Outcome::loss(agent, seats, reason_);
  }

 private:
  std::string_view reason_;
};

/// Plays one seat of one game at a time, on one thread.
class Agent {
 public:
  virtual ~Agent() = default;

  /// Forgets earlier games, so that a game doesn't depend on which ones its thread played before.
  virtual void reset() = 0;
  /// Called before the first timed search, so that allocating memory is not charged to a clock.
  virtual void reserve_memory() {}
  /// Called before each `choose`, for work that is not charged to the clock.
  virtual void prepare(const Turn<AnyGame>& /*turn*/) {}
  virtual Choice<AnyMove> choose(const Turn<AnyGame>& turn) = 0;
  /// The part of the last `choose` that went into restarting an engine, and not into its search.
  [[nodiscard]] virtual Seconds uncharged_time() const { return {}; }
  /// Called after a forfeit. Returns diagnostics, such as an engine's last output.
  virtual std::string abandon() { return {}; }
};

/// Returns `untuned` or `shipped:GAME`, for linear weights that are known to be built in.
std::string built_in_name_of(std::string_view bytes);

/// The description of a player that the log stores, from which the player can be made again.
struct PlayerRecord {
  std::string name;
  std::string spec;                                  ///< with every option spelt out
  std::string weights_hash;                          ///< empty for an agent without weights
  std::shared_ptr<const std::string> weights_bytes;  ///< the weights file, shared between players
  std::string engine_name;                           ///< the name that an external engine reports
  std::map<std::string, std::string> engine_files;   ///< the hash of each file that its spec names

  /// The weights that the player used: `untuned`, `shipped:GAME`, `log:HASH` or a file. Empty for a
  /// player without weights.
  [[nodiscard]] std::string weights_name() const;
};

/// One line of an engine's divided perft.
struct MoveCount {
  std::string move;  ///< in the game's coordinates, and perhaps illegal
  std::uint64_t nodes = 0;
};

/// An engine's own move counter.
class PerftEngine {
 public:
  virtual ~PerftEngine() = default;

  /// The perft count after each of its moves at the end of a line. Throws a Forfeit if it fails.
  virtual std::vector<MoveCount> divide(const Line& line, int depth) = 0;
  /// A move in the engine's coordinates.
  [[nodiscard]] virtual std::string spelling_of(std::string_view move) = 0;
};

/// A player's record and a factory for its agents. Each seat on each thread gets its own agent.
struct Player : PlayerRecord {
  Limits limits;
  std::function<std::unique_ptr<Agent>()> make_agent;
  bool limits_are_default = false;  ///< the spec set no limit
  bool heeds_depth = false;
  bool heeds_nodes = false;
  bool takes_positions = true;  ///< it can start from a set-up position
  bool is_engine = false;
  bool keeps_a_board = false;  ///< it needs a new game if its move is not the one that is played
  bool ranks_moves = true;     ///< it supports multi-PV
  int threads = 1;             ///< used by each agent
  std::vector<Option> engine_options;  ///< offered by an external engine
  Calibration calibration;             ///< applied to the agents' scores
  std::vector<std::string> warnings;
  /// Only an external engine has this. It throws an InputError if the engine has no perft.
  std::function<std::unique_ptr<PerftEngine>()> start_perft;
};

/// Throws an InputError, which ends in `advice`, for an engine that cannot be given the position
/// from which the line starts.
void check_can_set_up(const Player& player, const Line& line, std::string_view advice);

/// Makes an agent and, if its search is timed, reserves its memory.
std::unique_ptr<Agent> make_ready_agent(const Player& player);

/// Asks an agent for one move outside a refereed game. A Forfeit is rethrown with the agent's
/// diagnostics. `clock`, if not null, is restarted when the search itself begins.
Choice<AnyMove> consult(Agent& agent, const Turn<AnyGame>& turn, Stopwatch* clock = nullptr);

}  // namespace ludolab
