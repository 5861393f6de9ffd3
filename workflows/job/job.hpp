#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "ludolab/selfplay/log/job_lock.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"
#include "ludolab/workflows/job/job_config.hpp"
#include "ludolab/workflows/job/job_context.hpp"

namespace ludolab {

/// The part of a workflow's configuration that a Job needs.
struct JobSettings {
  std::string_view workflow;
  std::string config;  ///< as the log stores it
  /// Describes all that determines the job's results, except its seed and its initial weights.
  std::string identity;
  std::string log;
  std::optional<std::uint64_t> seed;
  std::optional<int> threads;
  bool restart = false;

  template <class Config>
  static JobSettings of(const Config& config, std::string_view workflow,
                        const std::string& identity) {
    return {workflow,    stored_config(config), identity,      config.log,
            config.seed, config.threads,        config.restart};
  }
};

/// Training, SPSA or a study: long work whose whole state is its runs in the log. The same
/// configuration finds those runs again, and continues after them.
class Job {
 public:
  /// Throws an InputError if another process is doing this job. `continue_if` must be called next.
  Job(const JobContext& context, JobSettings settings);

  /// Whether the first player of any logged run of this job had these weights. The job may have
  /// overwritten its initial weights file with any of those.
  [[nodiscard]] bool used_weights(const std::string& weights_hash) const;
  /// Resumes the logged attempt if `is_the_same_work`, or else starts again, and reports which.
  void continue_if(bool is_the_same_work);

  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] std::span<const LoggedRun> runs() const { return runs_; }
  /// Returns null for a step that the log doesn't have yet.
  [[nodiscard]] const LoggedRun* run_of(int step) const {
    return step < std::ssize(runs_) ? &runs_[step] : nullptr;
  }
  /// The final matches of this attempt, oldest first.
  [[nodiscard]] std::vector<LoggedRun> final_matches() const;

  /// Logs the next step's run, with a seed of its own.
  LoggedRun begin(RunRecord run);

  /// Plays the games that a step's run lacks, and returns nothing if it is stopped first. `record`
  /// is used if the step is new.
  std::optional<Scoreboard> complete(int step, const LoadedGame& game,
                                     std::span<const Player> players, RunRecord record,
                                     const std::stop_token& stop);
  /// Completes the match that ends the job, which has a seed that no other run has.
  std::optional<Scoreboard> final_match(const LoadedGame& game, std::span<const Player> players,
                                        RunRecord record, const std::stop_token& stop);

  /// Throws an InputError if ludolab or the players have changed since the run began, unless the
  /// job was resumed with `force`.
  void check_unchanged(const LoggedRun& run, std::span<const Player> players) const;

 private:
  LoggedRun add_run(RunRecord run, int step, std::uint64_t seed);
  std::optional<Scoreboard> play(LoggedRun& run, const LoadedGame& game,
                                 std::span<const Player> players, const std::stop_token& stop);

  const JobContext& context_;
  JobSettings settings_;
  std::string key_;
  JobLock lock_;
  std::vector<LoggedRun> runs_;
  std::uint64_t seed_ = 0;
};

}  // namespace ludolab
