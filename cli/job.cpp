#include "ludolab/cli/job.hpp"

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/changes.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/core/word_file.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/log/schema.hpp"
#include "ludolab/selfplay/log/writer.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {
namespace {

const std::string& created(const std::string& log) {
  open_log_for_writing(log);
  return log;
}

std::string key_of(const Context& context, const std::string& identity,
                   std::optional<std::uint64_t> seed) {
  std::string key = fmt::format("{:016x}", combine(hash_text(identity), seed.value_or(UINT64_MAX)));
  if (context.resumed == nullptr || key == context.resumed->run.job->key) {
    return key;
  }
  // Another release may spell the same work otherwise. `check_unchanged` still guards its runs.
  if (!context.resumed->force && context.resumed->run.version == version()) {
    throw InputError(
        "since the run's job began, its agents or their weights have changed; --force goes on "
        "regardless");
  }
  return context.resumed->run.job->key;
}

}  // namespace

Job::Job(const Context& context, const std::string& log, const std::string& identity,
         std::optional<std::uint64_t> seed, bool restart)
    : context_(context),
      log_(log),
      key_(key_of(context, identity, seed)),
      lock_(created(log), key_),
      given_seed_(seed) {
  for (std::vector<LoggedRun>& attempt : LogReader(log).attempts(key_)) {
    if (!restart && (context.resumed == nullptr || attempt.front().id <= context.resumed->run.id)) {
      runs_ = std::move(attempt);
    }
  }
}

bool Job::has_had(const std::string& weights_hash) const {
  return std::ranges::any_of(runs_, [&](const LoggedRun& run) {
    return run.players.front().weights_hash == weights_hash;
  });
}

void Job::go_on_if(bool is_the_same_work) {
  if (!is_the_same_work && context_.resumed != nullptr) {
    throw InputError(
        "its weights have changed, so the run's job cannot go on; its command would begin anew "
        "from them");
  }
  if (!is_the_same_work) {
    runs_.clear();
  }
  seed_ = runs_.empty() ? seed_or_fresh(given_seed_) : runs_.front().settings.seed;
  context_.err << (runs_.empty()
                       ? fmt::format("Beginning with seed {}, in log {}\n", seed_, quote(log_))
                       : fmt::format("Going on from run {} of {}; --restart would begin anew\n",
                                     runs_.back().id, quote(log_)));
}

LoggedRun Job::add_run(RunRecord run, int step, std::uint64_t seed) {
  lock_.check_in_place();
  run.job = {key_, step, context_.args};
  if (context_.resumed != nullptr) {
    // The next `resume` compares the log's place with these, to find out whether it has moved.
    run.job->args = context_.resumed->run.job->args;
    run.folder = context_.resumed->run.folder;
  }
  run.settings.seed = seed;
  const std::int64_t id = LogWriter(log_, run).run();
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
  // The builds of one version play alike, and a cluster's machines may each run their own.
  LoggedRun same_build = run;
  same_build.program_hash = program_hash();
  if (!changes_since(same_build, players).empty() &&
      (context_.resumed == nullptr || !context_.resumed->force)) {
    throw InputError(fmt::format(
        "since run {} began, {}; 'resume --force' goes on regardless, and --restart begins anew",
        run.id, changes));
  }
  warn(context_, changes);
  LogWriter(log_, run.id).add_note(fmt::format("from game {}: {}", run.games, changes));
}

std::optional<Scoreboard> Job::play(LoggedRun& run, const LoadedGame& game,
                                    std::span<const Player> players, int threads,
                                    const std::stop_token& stop) {
  lock_.check_in_place();
  run.settings.threads = threads;
  LogReader reader(log_);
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
        as_logged[index] = remake_player(context_.registry, game, record);
      }
    }
    check_unchanged(run, as_logged);
    Batch batch(*game.rules, as_logged, run.settings);
    LogWriter writer(log_, run.id);
    play_the_rest(context_, run, batch, board, writer, stop);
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
  return play(runs_[step], game, players, record.settings.threads, stop);
}

std::vector<LoggedRun> Job::final_matches() const {
  return runs_.empty() ? std::vector<LoggedRun>() : LogReader(log_).final_matches(runs_.front());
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
  return play(run, game, players, record.settings.threads, stop);
}

LoadedGame load_job_game(const Context& context, const GameSource& source) {
  LoadedGame game = context.registry.load_game(source);
  if (context.resumed != nullptr) {
    if (const auto& text = context.resumed->run.players.back().weights_text;
        text && built_in_name_of(*text) == kUntunedWeights &&
        context.resumed->run.version != version()) {
      game.presets.default_weights.clear();
    }
  }
  return game;
}

Player make_job_player(const Context& context, const LoadedGame& game, std::string_view spec) {
  return make_player(context.registry, game, spec, {.lenient = context.resumed != nullptr});
}

std::string output_path(const Context& context, const std::string& path) {
  return context.resumed == nullptr ? path : context.resumed->output_path(path);
}

GameSource game_source(const Context& context, std::string_view game) {
  GameSource source = GameSource::parse(game);
  if (context.resumed == nullptr) {
    return source;
  }
  GameSource logged = GameSource::parse(context.resumed->run.game_spec);
  if (source.kind != GameSource::Kind::kPath) {
    for (Spec::Setting& setting : source.settings) {
      for (const auto& [name, value] : logged.settings) {
        if (name == setting.name && without_packed_words(value) == setting.value) {
          setting.value = value;
        }
      }
    }
    return source;
  }
  if (logged.kind == GameSource::Kind::kName) {
    return GameSource::parse(context.resumed->run.game);
  }
  logged.settings = source.settings;
  return logged;
}

Flag restart_flag(bool& restart) {
  return switch_flag("--restart", restart, "begin anew, even if the log has this very work");
}

}  // namespace ludolab::cli
