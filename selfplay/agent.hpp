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

namespace ludolab {

// The reasons for which an agent loses before the rules have ended the game.
inline constexpr std::string_view kIllegalMoveReason = "illegal move";
inline constexpr std::string_view kOutOfTimeReason = "out of time";
inline constexpr std::string_view kTimeoutReason = "timeout";
inline constexpr std::string_view kCrashReason = "crash";
inline constexpr std::string_view kClosedPipeReason = "closed pipe";
inline constexpr std::string_view kFloodReason = "output flood";
inline constexpr std::string_view kRefusalReason = "refusal to play";
inline constexpr std::string_view kResignationReason = "resignation";  ///< the one that is no fault

/// Thrown when an agent has lost the game for one of those reasons. The run goes on.
class Forfeit : public std::runtime_error {
 public:
  Forfeit(std::string_view reason, const std::string& details)
      : std::runtime_error(details), reason_(reason) {}

  [[nodiscard]] std::string_view reason() const { return reason_; }

 private:
  std::string_view reason_;
};

/// Plays one seat of one game at a time, on one thread.
class Agent {
 public:
  virtual ~Agent() = default;

  /// Forgets earlier games, so that a game doesn't depend on which ones its thread played before.
  virtual void reset() = 0;
  /// Called before the first timed search, so that taking memory is not charged to a clock.
  virtual void reserve_memory() {}
  /// Called before each `choose`, for work that is not charged to the clock.
  virtual void prepare(const Turn<AnyGame>& /*turn*/) {}
  virtual Choice<AnyMove> choose(const Turn<AnyGame>& turn) = 0;
  /// Called after a fault. Returns whatever helps to find its cause.
  virtual std::string abandon() { return {}; }
};

/// Who takes part in a run, with all that it takes to play them again.
struct PlayerRecord {
  std::string name;
  std::string spec;                                 ///< with every option
  std::string weights_hash;                         ///< empty for an agent without weights
  std::shared_ptr<const std::string> weights_text;  ///< as a weights file; players share it
  std::string engine_name;                          ///< as an external engine gives it
  std::map<std::string, std::string> engine_files;  ///< the hash of each file that its spec names

  /// What it really had: `untuned`, `shipped:GAME`, `log:HASH` or a file. Empty without weights.
  [[nodiscard]] std::string weights_name() const;
};

/// Makes as many agents of one kind as there are seats and threads to fill.
struct Player : PlayerRecord {
  Limits limits;
  std::function<std::unique_ptr<Agent>()> make_agent;
  bool limits_are_default = false;  ///< its spec gave none
  bool heeds_depth = false;
  bool takes_positions = true;  ///< it can begin a game elsewhere than at the start
  bool is_engine = false;
  bool ranks_moves = true;             ///< it can be asked for several lines
  int threads = 1;                     ///< that each of its agents uses
  std::vector<Option> engine_options;  ///< that an external engine offers
  Calibration calibration;             ///< that its scores have been through
  std::vector<std::string> warnings;
};

/// A new agent, which is ready to be timed.
std::unique_ptr<Agent> make_ready_agent(const Player& player);

/// Asks an agent for one move outside a game. A Forfeit comes out with the agent's explanation.
Choice<AnyMove> consult(Agent& agent, const Turn<AnyGame>& turn);

}  // namespace ludolab
