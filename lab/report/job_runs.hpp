#pragma once

#include <vector>

#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab::lab {

struct ScoredRun {
  LoggedRun run;
  Scoreboard board;
};

/// The runs of the attempt at a job that `run` belongs to, in the order of their steps.
std::vector<LoggedRun> runs_of_job(LogReader& log, const LoggedRun& run);

/// Whether the run has all of its games, or an SPRT has ended it.
bool is_finished(LogReader& log, const LoggedRun& run);

}  // namespace ludolab::lab
