#pragma once

#include <optional>
#include <span>
#include <stop_token>

#include "ludolab/selfplay/batch.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"
#include "ludolab/selfplay/log/writer.hpp"
#include "ludolab/workflows/match/match.hpp"

namespace ludolab {

/// Fills in a run's game, its players, and where and how it was begun.
RunRecord describe_run(const Runtime& runtime, const LoadedGame& game,
                       std::span<const Player> players, RunRecord run);

/// A run in the log, and what plays and counts its games.
struct LoggedMatch {
  const RunRecord& run;
  Batch& batch;
  Scoreboard& board;
  LogWriter& writer;
  /// For each other machine. This one's default says nothing about their cores.
  std::optional<int> remote_threads;

  /// Plays and logs the games that `board` hasn't had yet, until a verdict or the stop.
  void play(const Runtime& runtime, const std::stop_token& stop) const;

  /// Announces and plays a run that is no step of a job. `board` moves into the result.
  [[nodiscard]] MatchResult play_to_result(const Runtime& runtime) const;
};

}  // namespace ludolab
