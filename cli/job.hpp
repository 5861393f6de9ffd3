#pragma once

#include <string>
#include <vector>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/selfplay/run_record.hpp"

namespace ludolab::cli {

/// Training or SPSA: long work whose whole state is its runs in the log. The same command finds
/// them again, and goes on from there.
class Job {
 public:
  /// `identity` has all that decides the work's results, besides the first player's weights. Those
  /// may be
  /// any that the job has had, since it may have written them over the ones that it began with.
  Job(const Context& context, const std::string& log, const std::string& identity,
      std::span<const Player> players, std::optional<std::uint64_t> seed, bool restart);

  [[nodiscard]] std::uint64_t seed() const { return seed_; }

  /// Null for a step that the log doesn't have yet.
  [[nodiscard]] const LoggedRun* run_of(int step) const {
    return step < std::ssize(runs_) ? &runs_[step] : nullptr;
  }

  /// Logs the next step's run, with a seed of its own.
  LoggedRun begin(RunRecord run);

 private:
  std::string log_;
  JobStep next_;
  std::vector<LoggedRun> runs_;
  std::uint64_t seed_;
};

Flag restart_flag(bool& restart);

/// Runs the command that a job's run belongs to once more.
void resume_job(const Context& context, const LoggedRun& run, const RunFiles& files,
                std::optional<int> threads);

}  // namespace ludolab::cli
