#include "ludolab/workflows/resume.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/core.h>

#include "ludolab/selfplay/log/job_lock.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/job/job_context.hpp"
#include "ludolab/workflows/match/changes.hpp"
#include "ludolab/workflows/match/entrants.hpp"
#include "ludolab/workflows/match/logged_match.hpp"
#include "ludolab/workflows/match/variant_runs.hpp"

namespace ludolab {
namespace {

/// Returns the folder of a match's files: the one where it began, or the working folder if that is
/// gone. The log's folder is used instead if only it has the match's weights.
std::filesystem::path folder_of(const LoggedRun& run, const LoadedGame& game,
                                const std::string& log) {
  namespace fs = std::filesystem;
  const auto has_the_weights = [&](const fs::path& folder) {
    try {
      return std::ranges::all_of(run.players, [&](const PlayerRecord& player) {
        return !player.weights_bytes || !names_a_file(player.weights_name()) ||
               game.model_format().hash(game.weights(player.weights_name(), folder)) ==
                   player.weights_hash;
      });
    } catch (const InputError&) {
      return false;
    }
  };
  std::error_code ignored;
  const fs::path first = fs::is_directory(run.folder, ignored) ? run.folder : ".";
  const fs::path beside_the_log = fs::absolute(log).parent_path();
  return !has_the_weights(first) && has_the_weights(beside_the_log) ? beside_the_log : first;
}

std::vector<Player> players_of(const LoggedRun& run, const LoadedGame& game,
                               const ResumeConfig& config, const Registry& registry) {
  std::vector<std::string> specs;
  std::ranges::transform(run.players, std::back_inserter(specs), &PlayerRecord::spec);
  PlayerSetup setup = setup_with_dialogue(registry, specs, config.dialogue, config.log);
  setup.folder = folder_of(run, game, config.log);
  std::vector<Player> players;
  players.reserve(run.players.size());
  for (const PlayerRecord& record : run.players) {
    players.push_back(remake_player(registry, game, record, setup));
  }
  return players;
}

/// A logged match that may go on. Making it checks that, and changes nothing in the log.
class ResumedMatch {
 public:
  ResumedMatch(LoggedRun& run, const ResumeConfig& config, const Runtime& runtime)
      : run_(run), config_(config), runtime_(runtime), board_(run) {
    LogReader reader(config.log);
    board_ = scoreboard_of(reader, run);
    if (config.games && *config.games < played()) {
      throw InputError(fmt::format("--games {} is the new total, but run {} has {} already",
                                   *config.games, run.id, played()));
    }
    run.settings.games = config.games.value_or(run.settings.games);
    run.settings.games = run.schedule().games();
    run.settings.threads = config.threads.value_or(run.settings.threads);
    if (is_complete()) {
      return;
    }
    game_ = runtime.registry.load_game(run.game_spec);
    players_ = players_of(run, game_, config, runtime.registry);
    changes_ = changes_since(run, players_);
    if (!changes_.empty() && !config.force) {
      throw InputError(
          fmt::format("since run {} began, {}; --force continues regardless", run.id, changes_));
    }
    const Batch checked(*game_.rules, players_, run.settings);
  }

  void log_planned_games() const {
    LogWriter(config_.log, run_.id).set_planned(is_complete() ? played() : run_.settings.games);
  }

  MatchResult play() {
    if (is_complete()) {
      runtime_.say(fmt::format("Run {} is complete", run_.id));
      return {config_.log, run_.id, run_, std::move(board_)};
    }
    Batch batch(*game_.rules, players_, run_.settings);
    warn_about_players(runtime_, players_, run_.settings.threads);
    LogWriter writer(config_.log, run_.id);
    if (!changes_.empty()) {
      runtime_.warn(changes_);
      writer.add_note(fmt::format("from game {}: {}", played(), changes_));
    }
    return LoggedMatch{run_, batch, board_, writer, config_.threads}.play_to_result(runtime_);
  }

 private:
  [[nodiscard]] std::int64_t played() const { return board_.standings().games(); }
  [[nodiscard]] bool is_complete() const {
    return played() >= run_.settings.games || board_.is_over();
  }

  LoggedRun& run_;
  const ResumeConfig& config_;
  const Runtime& runtime_;
  Scoreboard board_;
  LoadedGame game_;
  std::vector<Player> players_;
  std::string changes_;
};

MatchResult resume_match(LoggedRun& run, const ResumeConfig& config, const Runtime& runtime) {
  const JobLock lock(config.log, run.id);
  ResumedMatch match(run, config, runtime);
  match.log_planned_games();
  return match.play();
}

MatchResult resume_variants(const LoggedRun& run, const ResumeConfig& config,
                            const Runtime& runtime) {
  const JobLock lock(config.log, run.job->key);
  std::vector<LoggedRun> runs = [&] {
    LogReader reader(config.log);
    return runs_of_job(reader, run);
  }();
  if (std::ssize(runs) != run.variant->count) {
    throw InputError(fmt::format("the log has only {} of the {} variants that run {} belongs to",
                                 runs.size(), run.variant->count, run.id));
  }
  std::vector<ResumedMatch> matches;
  matches.reserve(runs.size());
  for (LoggedRun& variant : runs) {
    matches.emplace_back(variant, config, runtime);
  }
  // If this is stopped, the next `resume` still extends the later variants.
  std::ranges::for_each(matches, &ResumedMatch::log_planned_games);
  return play_variants(runtime, runs, [&](std::size_t index) { return matches[index].play(); });
}

/// Converts the command line that release 0.1 stored for a job into a configuration.
void migrate(JobStep& step, const ResumeConfig& config, const Registry& registry) {
  if (!step.config.empty()) {
    return;
  }
  if (!config.parse_command) {
    throw InputError("an earlier release began its job, which only 'ludolab resume' can continue");
  }
  step.config = stored_config(config.parse_command(registry, step.args));
}

void refuse_for_job(const LoggedRun& run, const ResumeConfig& config) {
  if (config.games) {
    throw InputError(fmt::format("run {} is a step of '{}', and takes no --games", run.id,
                                 printable(run.command.empty() ? run.job->workflow : run.command)));
  }
  const std::string& workflow = run.job->workflow;
  if ((config.dialogue && workflow != JobStep::kSpsa) ||
      (config.threads && workflow == JobStep::kImport)) {
    throw InputError(fmt::format("run {} is a step of '{}', which takes no {}", run.id,
                                 printable(workflow), config.dialogue ? "--log" : "--threads"));
  }
}

/// Applies `resume`'s own settings to a job's configuration, and calls its workflow.
struct JobResumer {
  const ResumeConfig& changes;
  const Runtime& runtime;
  const Resumption& resumption;

  ResumeResult operator()(TrainConfig& job) const {
    return train(updated(job), runtime, &resumption);
  }
  ResumeResult operator()(StudyConfig& job) const {
    return run_study(updated(job), runtime, &resumption);
  }
  ResumeResult operator()(SpsaConfig& job) const {
    if (changes.dialogue || job.dialogue) {
      job.dialogue =
          changes.dialogue ? *changes.dialogue : resumption.relocation.output_path(*job.dialogue);
    }
    return tune_by_spsa(updated(job), runtime, &resumption);
  }
  ResumeResult operator()(ImportConfig& job) const {
    job.log = changes.log;
    return import_games(job, runtime, &resumption);
  }

  template <class Config>
  const Config& updated(Config& job) const {
    job.log = changes.log;
    job.threads = changes.threads ? changes.threads : job.threads;
    return job;
  }
};

ResumeResult resume_job(LoggedRun& run, const ResumeConfig& config, const Runtime& runtime) {
  refuse_for_job(run, config);
  JobConfig job = with_context(fmt::format("run {} cannot be resumed", run.id), [&] {
    migrate(*run.job, config, runtime.registry);
    return read_config(*run.job);
  });
  const std::string old_log = std::visit([](const auto& typed) { return typed.log; }, job);
  const Resumption resumption{run, config.force, {run.folder, old_log, config.log}};
  return std::visit(JobResumer{config, runtime, resumption}, job);
}

}  // namespace

ResumeResult resume(const ResumeConfig& config, const Runtime& runtime) {
  setting::kGames.check(config.games);
  setting::kThreads.check(config.threads);
  // No reader stays open, since that would keep an older log in write-ahead mode.
  LoggedRun run = LogReader(config.log).run(config.run);
  if (run.is_of_varied_tournament()) {
    return resume_variants(run, config, runtime);
  }
  return run.job ? resume_job(run, config, runtime) : resume_match(run, config, runtime);
}

}  // namespace ludolab
