#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/engines/dialogue.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab::engines {

/// What we learn of an engine once, before the first game.
struct Profile {
  std::string name;
  bool takes_positions = true;
  bool plays_many_games = true;  ///< without a restart
  bool says_when_ready = true;
  bool heeds_depth = true;
  bool heeds_nodes = true;
  bool counts_whole_seconds = false;
  bool ranks_from_one = false;  ///< in Xiangqi's moves
  bool has_multipv = false;
  std::vector<Option> options;  ///< that it offers
  std::string doubt;            ///< what went wrong when it was examined
};

/// What a driver works with. All of it outlives the driver.
struct Connection {
  Dialogue& dialogue;
  const AnyGame& game;
  const std::string& game_spec;
  std::span<const Spec::Setting> options;  ///< for the engine, in order
  Profile& profile;
};

/// Speaks one protocol to one process. The caller sets the deadlines. A Forfeit may come from any
/// function, and an InputError from `greet` if the engine lacks the game or an option.
class Driver : protected Connection {
 public:
  explicit Driver(const Connection& connection) : Connection(connection) {}
  virtual ~Driver() = default;

  /// Ends when the engine has its options and is ready.
  virtual void greet() = 0;
  /// Finds out what the greeting doesn't tell. It is called on a process that plays no game.
  virtual void examine() {}

  virtual void begin_game(const Turn<AnyGame>& turn) = 0;
  /// Tells the engine where the game stands, and waits until it has taken that in.
  virtual void catch_up(const Turn<AnyGame>& turn) = 0;
  /// The only step on the engine's clock.
  virtual Choice<AnyMove> think(const Turn<AnyGame>& turn) = 0;

 protected:
  /// The user's options in the engine's own spelling.
  [[nodiscard]] std::vector<Spec::Setting> checked_options(std::span<const Option> offered) const;
  /// `text` is in our notation, and `as_said` in the engine's.
  [[nodiscard]] AnyMove legal_move(const Turn<AnyGame>& turn, std::string_view text,
                                   std::string_view as_said) const;
};

/// A whole number of units, and at least one: to many engines 0 means no limit.
std::int64_t in_units(Seconds time, Seconds unit);

/// The clock of the seat that moves `later` turns after the mover, or before it if that is
/// negative.
const Clock& clock_of(const Limits& limits, int later, int seats);

/// For protocols that cannot give a time for the move beside a clock: the lesser of the two.
std::optional<Seconds> time_for_one_move(const Limits& limits);

int plausible_depth(std::int64_t said);

/// An option that takes a whole number, if the engine has stated a range, or else any text.
Option numeric_option(const std::string& name, std::string_view min, std::string_view max);

[[noreturn]] void resign();

}  // namespace ludolab::engines
