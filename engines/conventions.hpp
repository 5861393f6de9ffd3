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

/// Rewrites a position's text.
using PositionForm = std::string (*)(std::string_view position);

struct UciConventions {
  std::string_view variant;  ///< the value of the option `UCI_Variant`
  bool speaks_ucci = false;
};

struct XboardConventions {
  std::string_view variant;
  PositionForm write_position = nullptr;  ///< the usual form for `setboard`
};

/// The notations that some engines use instead of the game's own. Trial moves show which.
struct Dialects {
  /// No first move may be legal both in these and in the game's own.
  Coordinates coordinates;
  std::span<const PositionForm> position_forms;
  /// Positions with one legal move each, which only an engine that reads them rightly can find.
  std::span<const std::string_view> trial_positions;
};

/// The draws that engines declare by rules of their own, in a game that counts its
/// `reversible_plies` towards a draw. Without `with_quiet_plies`, no claim of a draw is accepted.
struct DrawRules {
  int quiet_plies = 0;                  ///< the game's own limit
  std::span<const int> shorter_limits;  ///< those that some engines have instead, longest first
  /// The mover is far behind here, so that its score shows whether an engine sees a draw.
  std::string_view lost_position;
  std::string (*with_quiet_plies)(std::string_view position, int plies) = nullptr;
  bool (*has_insufficient_material)(std::string_view position) = nullptr;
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
  Dialects dialects;
  DrawRules draws;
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
