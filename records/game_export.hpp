#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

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
  /// Returns those of the run's `tags` that the format has no place for.
  [[nodiscard]] std::vector<std::string> tags_left_out(std::string_view format) const;
  /// Writes one JSON object with the run's id and a list of its games.
  void write_json(std::ostream& out) const;
};

}  // namespace ludolab::records
