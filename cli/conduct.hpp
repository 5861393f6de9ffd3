#pragma once

#include <optional>
#include <span>
#include <string>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/selfplay/batch.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"
#include "ludolab/selfplay/log/writer.hpp"

namespace ludolab::cli {

/// The files that a run writes.
struct RunFiles {
  std::string log = kDefaultLog;
  std::optional<std::string> dialogue;

  Flags flags();
  /// Opens the dialogue's file, if there is one, for the engines among these agents.
  [[nodiscard]] PlayerSetup player_setup(const Registry& registry,
                                         std::span<const std::string> agents) const;
};

/// Fills in a run's game, its players, and where and how it was begun.
RunRecord describe_run(const Context& context, const LoadedGame& game,
                       std::span<const Player> players, RunRecord run);

/// Plays and logs the games of a run that `board` hasn't had yet.
void play_the_rest(const Context& context, const RunRecord& run, Batch& batch, Scoreboard& board,
                   LogWriter& writer, const std::stop_token& interrupt);

/// The same until Ctrl-C, and prints the results.
void conduct(const Context& context, const RunRecord& run, Batch& batch, Scoreboard& board,
             LogWriter& writer);

/// About limits that an engine ignores, and about more threads than cores.
void warn_about_players(const Context& context, std::span<const Player> players, int threads);

}  // namespace ludolab::cli
