#include "ludolab/selfplay/log/job_runs.hpp"

#include <utility>

#include <fmt/core.h>

#include "ludolab/util/join.hpp"

namespace ludolab {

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

LoggedRun run_or_latest(LogReader& log, std::optional<std::int64_t> id,
                        const std::function<void(const std::string&)>& say) {
  LoggedRun run = log.run(id);
  if (id || !run.is_of_varied_tournament()) {
    return run;
  }
  const std::vector<LoggedRun> variants = runs_of_job(log, run);
  for (const LoggedRun& variant : variants) {
    if (variant.games > 0) {
      run = variant;
    }
  }
  say(fmt::format("Taking run {}, of {}. The variants are {}, and --run chooses another.", run.id,
                  run.game, run_numbers_text(variants)));
  return run;
}

std::string run_numbers_text(std::span<const LoggedRun> runs) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < runs.size(); first = ++last) {
    while (last + 1 < runs.size() && runs[last + 1].id == runs[last].id + 1) {
      ++last;
    }
    ranges.push_back(first == last ? fmt::format("{}", runs[first].id)
                                   : fmt::format("{}-{}", runs[first].id, runs[last].id));
  }
  return fmt::format("run{} {}", runs.size() > 1 ? "s" : "", join(ranges, ", "));
}

bool is_finished(LogReader& log, const LoggedRun& run) {
  return run.games >= run.settings.games || (run.sprt && scoreboard_of(log, run).is_over());
}

}  // namespace ludolab
