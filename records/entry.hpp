#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/records/conventions.hpp"
#include "ludolab/selfplay/log/run_record.hpp"

namespace ludolab::records {

/// One logged game to write.
struct Entry {
  const GameBinding& game;
  const LoggedRun& run;
  const GameRecord& record;
  std::string_view notation;  ///< for PGN; empty for the game's default
  bool with_search = false;   ///< for JSON Lines and PGN

  [[nodiscard]] const std::string& name(Seat seat) const {
    return run.players[record.slot.players[seat]].name;
  }
  [[nodiscard]] bool is_unfinished() const { return record.reason == kUnfinishedReason; }
  /// The moves in the game's own notation.
  [[nodiscard]] std::vector<std::string> moves() const { return record.column(&PlyRecord::move); }
};

}  // namespace ludolab::records
