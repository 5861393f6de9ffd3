#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/selfplay/run_record.hpp"
#include "ludolab/selfplay/scoreboard.hpp"

namespace ludolab::cli {

/// Training, SPSA or a study: long work whose whole state is its runs in the log. The same command
/// finds them again, and goes on from there.
class Job {
 public:
  /// `identity` has all that decides the work's results, besides the first player's weights. Those
  /// may be any that the job has had, since it may have written them over the ones that it began
  /// with.
  Job(const Context& context, const std::string& log, const std::string& identity,
      std::span<const Player> players, std::optional<std::uint64_t> seed, bool restart);

  [[nodiscard]] std::uint64_t seed() const { return seed_; }

  /// Null for a step that the log doesn't have yet.
  [[nodiscard]] const LoggedRun* run_of(int step) const {
    return step < std::ssize(runs_) ? &runs_[step] : nullptr;
  }

  /// Logs the next step's run, with a seed of its own.
  LoggedRun begin(RunRecord run);

  /// Plays what a step's run lacks, and gives nothing if it is stopped first. `record` is for a new
  /// step.
  std::optional<Scoreboard> complete(int step, const AnyGame& game, std::span<const Player> players,
                                     RunRecord record, const std::stop_token& stop);

  [[nodiscard]] std::span<const LoggedRun> runs() const { return runs_; }

 private:
  const Context& context_;
  std::string log_;
  JobStep next_;
  std::vector<LoggedRun> runs_;
  std::uint64_t seed_;
};

Flag restart_flag(bool& restart);

/// For a job's command. When it is resumed, the rules in the log take the place of a rule file.
GameSource game_source(const Context& context, std::string_view game);

/// Runs the command that a job's run belongs to once more.
void resume_job(const Context& context, const LoggedRun& run, const RunFiles& files,
                std::optional<int> threads);

}  // namespace ludolab::cli
