#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "ludolab/core/any_game.hpp"
#include "ludolab/engines/protocol.hpp"

// A game registers these to speak a protocol other than UGI, which needs nothing. It speaks each
// protocol in which it has a name. Every function may be null.

namespace ludolab::engines {

/// Converts a move between the game's own notation and a protocol's. A pass is never converted.
struct Coordinates {
  std::string (*to_protocol)(std::string_view move) = nullptr;
  std::string (*from_protocol)(std::string_view move) = nullptr;

  [[nodiscard]] std::string write(std::string_view move) const;
  [[nodiscard]] std::string read(std::string_view move) const;
};

struct UciConventions {
  std::string_view variant;  ///< the value of the option `UCI_Variant`
  bool speaks_ucci = false;
  /// Coordinates that some engines use instead of the game's own. A trial move shows which, so no
  /// first move may be legal in both.
  Coordinates alternative;
  /// Completes the warning "is taken to ..." for an engine that fails the trial.
  std::string_view assumption;
};

struct XboardConventions {
  std::string_view variant;
  std::string (*write_position)(std::string_view position) = nullptr;  ///< for `setboard`
};

/// Black is seat 0. The size of the board comes from `GameBinding::board_size`.
struct GtpConventions {
  std::string_view name;  ///< for `set_game` and `list_games`
  Coordinates coordinates;
  /// Returns the winner's margin in a final position, for `final_score`.
  int (*margin)(std::string_view position) = nullptr;
};

struct Conventions {
  std::string_view title;  ///< the game's name in messages
  UciConventions uci;
  XboardConventions xboard;
  GtpConventions gtp;
  std::span<const Protocol> own_protocols;  ///< those that only this game has
};

/// All that the protocols know about one variant of a game.
struct GameBinding {
  std::shared_ptr<const AnyGame> rules;
  std::string spec;  ///< for the option `UGI_Game`
  int board_size = 0;
  Conventions conventions;
};

}  // namespace ludolab::engines
