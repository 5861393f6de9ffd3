#pragma once

#include <optional>
#include <span>
#include <string>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/selfplay/batch.hpp"
#include "ludolab/selfplay/log_writer.hpp"
#include "ludolab/selfplay/scoreboard.hpp"

namespace ludolab::cli {

/// The files that a run writes.
struct RunFiles {
  std::string log = kDefaultLog;
  std::optional<std::string> dialogue;

  Flags flags();
  /// Opens the dialogue's file, if there is one.
  [[nodiscard]] PlayerSetup player_setup() const;
};

/// Plays the games of a run that `board` hasn't had yet, logs them, and prints the results.
void conduct(const Context& context, const RunRecord& run, Batch& batch, Scoreboard& board,
             LogWriter& writer);

/// About limits that an engine ignores, and about more threads than cores.
void warn_about_players(const Context& context, std::span<const Player> players, int threads);

}  // namespace ludolab::cli
