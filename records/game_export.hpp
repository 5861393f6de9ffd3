#pragma once

#include <ostream>
#include <string_view>

#include "ludolab/records/conventions.hpp"
#include "ludolab/selfplay/log/reader.hpp"

namespace ludolab::records {

/// Writes a run's games. It throws an InputError if the format cannot hold one of them.
struct GameExport {
  LogReader& log;
  const LoggedRun& run;
  const GameBinding& game;
  std::string_view notation;  ///< for PGN; empty for the game's default
  bool with_search = false;   ///< for JSON Lines and PGN

  void write(std::string_view format, std::ostream& out) const;
  /// Writes one JSON object with the run's id and a list of its games.
  void write_json(std::ostream& out) const;
};

}  // namespace ludolab::records
