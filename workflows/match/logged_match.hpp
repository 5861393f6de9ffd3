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

/// A logged run, with the batch that plays its games and the scoreboard that counts them.
struct LoggedMatch {
  const RunRecord& run;
  Batch& batch;
  Scoreboard& board;
  LogWriter& writer;
  /// The threads for each remote rank. Unset by default, since their cores may differ from ours.
  std::optional<int> remote_threads;

  /// Plays and logs the games that `board` lacks, until an SPRT verdict or a stop request.
  void play(const Runtime& runtime, const std::stop_token& stop) const;

  /// Announces and plays a run that is not part of a job. `board` moves into the result.
  [[nodiscard]] MatchResult play_to_result(const Runtime& runtime) const;
};

}  // namespace ludolab
