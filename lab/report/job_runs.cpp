#include "ludolab/lab/report/job_runs.hpp"

#include <utility>

namespace ludolab::lab {

std::vector<LoggedRun> runs_of_job(LogReader& log, const LoggedRun& run) {
  std::vector<LoggedRun> found;
  for (std::vector<LoggedRun>& attempt : log.attempts(run.job->key)) {
    if (attempt.front().id <= run.id) {
      found = std::move(attempt);
    }
  }
  if (found.empty()) {
    found = {run};
  }
  return found;
}

bool is_finished(LogReader& log, const LoggedRun& run) {
  return run.games >= run.settings.games || (run.sprt && scoreboard_of(log, run).is_over());
}

}  // namespace ludolab::lab
