#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/options.hpp"
#include "ludolab/engines/conventions.hpp"

namespace ludolab::engines {

/// The limits that an engine can be told.
struct LimitSupport {
  bool depth = true;
  bool nodes = true;
  bool time = true;  ///< for a move, or on a clock
  bool increments = true;
  bool periods = true;
  bool fractions_of_seconds = true;
  bool may_count_milliseconds = false;  ///< without saying so
  bool depth_with_nodes = true;
  bool depth_with_time = true;
  bool nodes_with_time = true;
  /// Has a search answer at once, which stands in for a time that cannot be told. May be empty.
  std::string_view stop_command;
};

/// What the trials have shown of an engine.
struct Dialect {
  Coordinates coordinates;
  PositionForm position_form = nullptr;
  /// The plies by which its limit on quiet plies falls short of the game's.
  int missing_quiet_plies = 0;
  bool counts_milliseconds = false;

  [[nodiscard]] std::string write_position(std::string_view position) const {
    return position_form == nullptr ? std::string(position) : position_form(position);
  }
};

/// What we learn of an engine once, before the first game.
struct Capabilities {
  std::string name;
  bool needs_trials = true;  ///< engines of its protocol differ in what they understand
  bool takes_positions = true;
  bool takes_recent_moves = false;  ///< it expects the game from the last irreversible move on
  bool supports_reuse = true;       ///< it plays several games without a restart
  bool supports_ping = true;
  bool keeps_a_board = false;  ///< it makes its own moves there, and is sent only the others
  bool has_multipv = false;
  PositionForm usual_position_form = nullptr;  ///< of its protocol
  LimitSupport limits;
  Dialect dialect;
  std::vector<Option> options;  ///< that it offers
};

}  // namespace ludolab::engines
