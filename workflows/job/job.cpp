#include "ludolab/workflows/job/job.hpp"

#include <fmt/core.h>

#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/log/schema.hpp"
#include "ludolab/selfplay/log/writer.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/workflows/machine.hpp"
#include "ludolab/workflows/match/changes.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {
namespace {

const std::string& created(const std::string& log) {
  open_log_for_writing(log);
  return log;
}

std::string key_of(const JobContext& context, const std::string& identity,
                   std::optional<std::uint64_t> seed) {
  std::string key = fmt::format("{:016x}", combine(hash_text(identity), seed.value_or(UINT64_MAX)));
  if (context.resumed == nullptr || key == context.resumed->run.job->key) {
    return key;
  }
  // Another release may give the same job another identity, and so another key. `check_unchanged`
  // still guards its runs.
  if (!context.resumed->force && context.resumed->run.version == version()) {
    throw InputError(
        "since the run's job began, its agents or their weights have changed; --force continues "
        "regardless");
  }
  return context.resumed->run.job->key;
}

}  // namespace

Job::Job(const JobContext& context, JobSettings settings)
    : context_(context),
      settings_(std::move(settings)),
      key_(key_of(context, settings_.identity, settings_.seed)),
      lock_(created(settings_.log), key_) {
  for (std::vector<LoggedRun>& attempt : LogReader(settings_.log).attempts(key_)) {
    if (!settings_.restart &&
        (context.resumed == nullptr || attempt.front().id <= context.resumed->run.id)) {
      runs_ = std::move(attempt);
    }
  }
}

bool Job::used_weights(const std::string& weights_hash) const {
  return std::ranges::any_of(runs_, [&](const LoggedRun& run) {
    return run.players.front().weights_hash == weights_hash;
  });
}

void Job::continue_if(bool is_the_same_work) {
  if (!is_the_same_work && context_.resumed != nullptr) {
    throw InputError(
        "its weights have changed, so the run's job cannot continue; its command would start again "
        "from them");
  }
  if (!is_the_same_work) {
    runs_.clear();
  }
  seed_ = runs_.empty() ? seed_or_fresh(settings_.seed) : runs_.front().settings.seed;
  context_.runtime.say(
      runs_.empty()
          ? fmt::format("Beginning with seed {}, in log {}", seed_, quote(settings_.log))
          : fmt::format("Resuming at run {} of {}{}", runs_.back().id, quote(settings_.log),
                        context_.resumed == nullptr ? "; --restart would start again" : ""));
}

LoggedRun Job::add_run(RunRecord run, int step, std::uint64_t seed) {
  lock_.check_in_place();
  context_.mark(run, {key_, step, std::string(settings_.workflow), settings_.config});
  run.settings.seed = seed;
  const std::int64_t id = LogWriter(settings_.log, run).run();
  return {std::move(run), id};
}

LoggedRun Job::begin(RunRecord run) {
  const int step = static_cast<int>(runs_.size());
  return runs_.emplace_back(
      add_run(std::move(run), step, step == 0 ? seed_ : stream_seed(seed_, Stream::kStep, step)));
}

void Job::check_unchanged(const LoggedRun& run, std::span<const Player> players) const {
  const std::string changes = changes_since(run, players);
  if (changes.empty()) {
    return;
  }
  // All builds of one version play the same games, and a cluster's machines may run different ones.
  LoggedRun same_build = run;
  same_build.program_hash = program_hash();
  if (!changes_since(same_build, players).empty() &&
      (context_.resumed == nullptr || !context_.resumed->force)) {
    throw InputError(fmt::format(
        "since run {} began, {}; 'resume --force' continues regardless, and --restart starts again",
        run.id, changes));
  }
  context_.runtime.warn(changes);
  LogWriter(settings_.log, run.id).add_note(fmt::format("from game {}: {}", run.games, changes));
}

std::optional<Scoreboard> Job::play(LoggedRun& run, const LoadedGame& game,
                                    std::span<const Player> players, const std::stop_token& stop) {
  lock_.check_in_place();
  run.settings.threads = threads_or_all_cores(settings_.threads);
  LogReader reader(settings_.log);
  Scoreboard board = scoreboard_of(reader, run);
  const auto is_complete = [&] {
    return board.is_over() || board.standings().games() >= run.settings.games;
  };
  if (!is_complete()) {
    std::vector<Player> as_logged(players.begin(), players.end());
    for (std::size_t index = 0; index < std::min(players.size(), run.players.size()); ++index) {
      // The built-in weights may have changed since the run began.
      if (const PlayerRecord& record = run.players[index];
          record.weights_hash != players[index].weights_hash &&
          !names_a_file(record.weights_name())) {
        as_logged[index] = remake_player(context_.runtime.registry, game, record);
      }
    }
    check_unchanged(run, as_logged);
    Batch batch(*game.rules, as_logged, run.settings);
    LogWriter writer(settings_.log, run.id);
    LoggedMatch{run, batch, board, writer, settings_.threads}.play(context_.runtime, stop);
  }
  run.games = board.standings().games();
  return is_complete() ? std::optional(std::move(board)) : std::nullopt;
}

std::optional<Scoreboard> Job::complete(int step, const LoadedGame& game,
                                        std::span<const Player> players, RunRecord record,
                                        const std::stop_token& stop) {
  record.settings.games = record.schedule().games();
  if (run_of(step) == nullptr) {
    begin(record);
  }
  return play(runs_[step], game, players, stop);
}

std::vector<LoggedRun> Job::final_matches() const {
  return runs_.empty() ? std::vector<LoggedRun>()
                       : LogReader(settings_.log).final_matches(runs_.front());
}

std::optional<Scoreboard> Job::final_match(const LoadedGame& game, std::span<const Player> players,
                                           RunRecord record, const std::stop_token& stop) {
  record.settings.games = record.schedule().games();
  const std::uint64_t seed = stream_seed(combine(seed_, hash_text(players.front().weights_hash)),
                                         Stream::kStep, JobStep::kFinalMatch);
  const std::vector<LoggedRun> all = final_matches();
  const auto logged =
      std::ranges::find(all, seed, [](const LoggedRun& run) { return run.settings.seed; });
  LoggedRun run = logged != all.end() ? *logged : add_run(record, JobStep::kFinalMatch, seed);
  return play(run, game, players, stop);
}

}  // namespace ludolab
