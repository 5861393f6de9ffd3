#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab {

struct ScoredRun {
  LoggedRun run;
  Scoreboard board;
};

/// The runs of the attempt at a job that `run` belongs to, in the order of their steps.
std::vector<LoggedRun> runs_of_job(LogReader& log, const LoggedRun& run);

/// The run with this id or, by default, the latest. Of a tournament's variants, which are logged
/// before any is played, that is the last one with games, and `say` is told so.
LoggedRun run_or_latest(LogReader& log, std::optional<std::int64_t> id,
                        const std::function<void(const std::string&)>& say);

/// As in "run 2" or "runs 1-3, 5".
std::string run_numbers_text(std::span<const LoggedRun> runs);

/// Whether the run has all of its games, or an SPRT has ended it.
bool is_finished(LogReader& log, const LoggedRun& run);

}  // namespace ludolab
