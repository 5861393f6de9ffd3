#include "ludolab/workflows/import.hpp"

#include <utility>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/records/importer.hpp"
#include "ludolab/selfplay/log/job_lock.hpp"
#include "ludolab/selfplay/log/schema.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/job/job_config.hpp"
#include "ludolab/workflows/job/job_context.hpp"
#include "ludolab/workflows/match/logged_match.hpp"

namespace ludolab {
namespace {

constexpr std::size_t kMostErrors = 100;

using Survey = records::RecordFile::Survey;

void throw_if_import_stopped(const Runtime& runtime) {
  if (runtime.stop.stop_requested()) {
    throw Interrupted("interrupted; the same command continues from there");
  }
}

/// Games with other tags are other games. Release 0.1 kept no tags, so an import that it left
/// unfinished is known by its games alone.
std::string import_key(const ImportConfig& config, const Survey& survey) {
  std::string key = fmt::format("import {:016x}", survey.hash);
  const auto attempts = LogReader(config.log).attempts(key);
  const bool is_unfinished = !attempts.empty() && attempts.front().front().games < survey.games;
  return survey.tags_hash == 0 || is_unfinished ? key
                                                : fmt::format("{} {:016x}", key, survey.tags_hash);
}

/// Returns the run of an earlier import of the same games, or else logs a new run.
LoggedRun import_run(const ImportConfig& config, const JobContext& context, const LoadedGame& game,
                     const Survey& survey, const std::string& key) {
  if (const auto attempts = LogReader(config.log).attempts(key); !attempts.empty()) {
    return attempts.front().front();
  }
  RunRecord run =
      describe_run(context.runtime, game, {},
                   {.kind = std::string(kImportRun), .settings = {.games = survey.games}});
  context.mark(run, {key, 0, std::string(JobStep::kImport), stored_config(config)});
  for (const std::string& name : survey.players) {
    const auto weights = survey.weights.find(name);
    run.players.push_back({name, weights == survey.weights.end()
                                     ? ""
                                     : Spec{"imported", {{"weights", weights->second}}}.text()});
  }
  if (survey.anchor.player < (run.is_scored_by_seat() ? run.seats : std::ssize(run.players))) {
    run.anchor = survey.anchor;
  }
  const std::int64_t id = LogWriter(config.log, run).run();
  return {std::move(run), id};
}

void copy_missing_games(records::RecordFile& source, const LoggedRun& run, const std::string& log,
                        const Runtime& runtime) {
  constexpr std::size_t kPliesInATransaction = 200'000;
  LogWriter writer(log, run.id);
  ProgressCounter progress(runtime, "games", run.games, run.settings.games);
  std::vector<GameRecord> games;
  std::size_t plies = 0;
  const auto add = [&](GameRecord record) {
    const std::int64_t done = record.slot.index + 1;
    if (done <= run.games || done > run.settings.games) {
      return;
    }
    plies += record.plies.size() + 10;
    games.push_back(std::move(record));
    if (plies > kPliesInATransaction || done == run.settings.games) {
      writer.append(std::exchange(games, {}));
      plies = 0;
      progress.update(done);
    }
  };
  source.for_each_game(names_of(run.players), add, runtime.stop);
  throw_if_import_stopped(runtime);
}

}  // namespace

ImportResult import_games(const ImportConfig& config, const Runtime& runtime,
                          const Resumption* resumed) {
  const JobContext context{runtime, resumed};
  const LoadedGame game = runtime.registry.load_game(context.game_source(config.game));
  records::RecordFile source(context.input_folder() / config.file,
                             runtime.registry.record_binding(game), config.format, config.encoding);
  ImportResult result{.game = game.spec};
  const auto note_error = [&](const std::string& error) {
    if (result.errors.size() < kMostErrors) {
      runtime.warn("skipped " + result.errors.emplace_back(error));
    }
  };
  const Survey survey = source.survey(note_error, runtime.stop);
  throw_if_import_stopped(runtime);
  if (survey.games + survey.skipped == 0) {
    throw InputError(fmt::format("{} has no games, when read as {}; --format names another",
                                 quote(config.file), source.format()));
  }
  if (std::string warning = source.encoding_warning(survey); !warning.empty()) {
    runtime.warn(std::move(warning));
  }
  for (const std::string& note : survey.notes) {
    runtime.warn(fmt::format("{}: {}", quote(config.file), note));
  }
  result.notes = survey.notes;
  result.games = survey.games;
  result.unfinished = survey.unfinished;
  result.skipped = survey.skipped;
  result.format = source.format();
  result.encoding = source.encoding();

  if (survey.games > 0) {
    open_log_for_writing(config.log);
    const std::string key = import_key(config, survey);
    const JobLock lock(config.log, key);
    const LoggedRun run = import_run(config, context, game, survey, key);
    result.run = run.id;
    result.is_new = run.games < survey.games;
    if (result.is_new) {
      copy_missing_games(source, run, config.log, runtime);
    }
  }
  return result;
}

}  // namespace ludolab
