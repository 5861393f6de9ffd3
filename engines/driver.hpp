#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/engines/capabilities.hpp"
#include "ludolab/engines/dialogue.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab::engines {

/// The time for a search that something else ends, in protocols that have none without a time.
inline constexpr Seconds kUnlimitedTime = std::chrono::hours(10);

/// What a driver works with. All of it outlives the driver.
struct Connection {
  Dialogue& dialogue;
  const AnyGame& game;
  const GameBinding& binding;
  std::span<const Spec::Setting> options;  ///< for the engine, in order
  Capabilities& capabilities;
};

/// How to ask a protocol's engines for a divided perft, which no protocol specifies.
struct PerftSyntax {
  /// The usual commands, with `{}` for the depth, in the order in which they are tried.
  std::vector<std::string_view> commands;
  std::string ping;
  std::string pong;
};

/// Speaks one protocol to one process. The caller sets the deadlines. A Forfeit may come from any
/// function, with kDrawClaimReason for any claim of a draw, and an InputError from `handshake` if
/// the engine lacks the game or an option.
class Driver : protected Connection {
 public:
  explicit Driver(const Connection& connection) : Connection(connection) {}
  virtual ~Driver() = default;

  /// Sends the options, and returns when the engine is ready.
  virtual void handshake() = 0;

  virtual void begin_game(const Turn<AnyGame>& turn) = 0;
  /// Sends the current position, and waits until the engine is ready to search it. For an engine
  /// that takes positions, the turn's start may move on during a game.
  virtual void send_position(const Turn<AnyGame>& turn) = 0;
  /// Asks for a move. Only this step is charged to the engine's clock.
  virtual Choice<AnyMove> think(const Turn<AnyGame>& turn) = 0;
  /// Called when a move is overdue. Returns whether the engine never began to search.
  virtual bool has_stopped_playing() { return false; }
  /// The ping is good for one use.
  virtual PerftSyntax perft_syntax() { return {}; }

 protected:
  /// Checks the user's options against those offered, and returns them in the engine's spelling.
  [[nodiscard]] std::vector<Spec::Setting> checked_options(std::span<const Option> offered) const;
  /// Throws a Forfeit for an illegal move. `text` is in our notation, `as_received` in the
  /// engine's.
  [[nodiscard]] AnyMove legal_move(const Turn<AnyGame>& turn, std::string_view text,
                                   std::string_view as_received) const;
  /// Reads a principal variation up to its first illegal move. It may have move numbers.
  [[nodiscard]] std::vector<AnyMove> legal_prefix_of(std::string_view variation,
                                                     AnyState state) const;
  /// Fills in the moves of `choice.lines` from the engine's texts. In a game this is done only once
  /// for each move, since the engine's clock is running.
  void read_variations(std::span<const std::string> texts, const Turn<AnyGame>& turn,
                       Choice<AnyMove>& choice) const;
  /// Passes a copy with its variations to `turn.progress`, if that is set and there is a move.
  void report_progress(std::span<const std::string> texts, const Turn<AnyGame>& turn,
                       const Choice<AnyMove>& choice) const;
  /// Stops any search, sends `ping`, and returns whether `pong` is the only answer.
  bool answers_only(std::string_view ping, std::string_view pong);
};

/// Rounds down to whole units, but to at least one, since to many engines 0 means no limit.
std::int64_t in_units(Seconds time, Seconds unit);

/// The clock of the seat that moves `later` turns after the mover, or before it if that is
/// negative.
const Clock& clock_of(const Limits& limits, int later, int seats);

/// Returns the lesser of the move time and the clock's allotment, for protocols that cannot send
/// both. Returns nothing without a move time.
std::optional<Seconds> time_for_one_move(const Limits& limits);

/// Whether a score is within about 30 centipawns of a draw.
bool is_level(double score);

/// Turns long algebraic notation, as in `Cb2xb9` or `Hb0-c2`, into two cells. It changes no move of
/// a game whose own notation has dashes.
std::string without_piece_letter(const AnyGame& game, std::string_view move);

int clamp_depth(std::int64_t said);

/// An option that takes a whole number, if the engine has stated a range, or else any text.
Option numeric_option(const std::string& name, std::string_view min, std::string_view max);

[[noreturn]] void resign();

}  // namespace ludolab::engines
