#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/selfplay/log/job_lock.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab::cli {

/// Training, SPSA or a study: long work whose whole state is its runs in the log. The same command
/// finds them again, and goes on from there.
class Job {
 public:
  /// `identity` has all that decides the work's results, besides the weights that it begins with.
  /// Throws an InputError if another process is doing this work. `go_on_if` must be called next.
  Job(const Context& context, const std::string& log, const std::string& identity,
      std::optional<std::uint64_t> seed, bool restart);

  /// Whether the log's attempt at this work has had these weights, as a run's first player. It may
  /// have written any of them over the ones that it began with.
  [[nodiscard]] bool has_had(const std::string& weights_hash) const;
  /// Goes on with that attempt, or else begins anew, and says which.
  void go_on_if(bool is_the_same_work);

  [[nodiscard]] std::uint64_t seed() const { return seed_; }

  /// Null for a step that the log doesn't have yet.
  [[nodiscard]] const LoggedRun* run_of(int step) const {
    return step < std::ssize(runs_) ? &runs_[step] : nullptr;
  }

  /// Logs the next step's run, with a seed of its own.
  LoggedRun begin(RunRecord run);

  /// Plays what a step's run lacks, and gives nothing if it is stopped first. `record` is for a new
  /// step.
  std::optional<Scoreboard> complete(int step, const LoadedGame& game,
                                     std::span<const Player> players, RunRecord record,
                                     const std::stop_token& stop);

  /// The same for the match that ends the work, with a seed that no other run has.
  std::optional<Scoreboard> final_match(const LoadedGame& game, std::span<const Player> players,
                                        RunRecord record, const std::stop_token& stop);

  /// Throws an InputError if a run's remaining games would not be played as its first were, unless
  /// `resume --force` asks for that.
  void check_unchanged(const LoggedRun& run, std::span<const Player> players) const;

  /// Those of this attempt, oldest first.
  [[nodiscard]] std::vector<LoggedRun> final_matches() const;

  [[nodiscard]] std::span<const LoggedRun> runs() const { return runs_; }

 private:
  LoggedRun add_run(RunRecord run, int step, std::uint64_t seed);
  std::optional<Scoreboard> play(LoggedRun& run, const LoadedGame& game,
                                 std::span<const Player> players, int threads,
                                 const std::stop_token& stop);

  const Context& context_;
  std::string log_;
  std::string key_;
  JobLock lock_;
  std::vector<LoggedRun> runs_;
  std::optional<std::uint64_t> given_seed_;
  std::uint64_t seed_ = 0;
};

Flag restart_flag(bool& restart);

/// For a job's command. When it is resumed, the rules in the log take the place of a rule file.
GameSource game_source(const Context& context, std::string_view game);

/// For a job's command. When an earlier release began it with the untuned weights, `default` stays
/// those.
LoadedGame load_job_game(const Context& context, const GameSource& source);
/// For a job's command. When it is resumed, it keeps any option that it began with.
Player make_job_player(const Context& context, const LoadedGame& game, std::string_view spec);

/// For a job's command. When it is resumed from a log that has moved, its files move too.
std::string output_path(const Context& context, const std::string& path);

}  // namespace ludolab::cli
