#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/cli/job.hpp"
#include "ludolab/cli/progress.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/importer.hpp"
#include "ludolab/selfplay/log/schema.hpp"

namespace ludolab::cli {
namespace {

constexpr std::size_t kMostComplaints = 100;

struct Import {
  const Registry& registry;
  std::string game;
  std::string file;
  std::string format;
  std::string encoding;
  std::string log = kDefaultLog;

  Flags flags() {
    const std::vector<std::string> formats = records::game_format_names(registry.formats());
    return {
        game_flag(game), required(text_flag("FILE", "", file, "records of games")), log_flag(log),
        choice_flag("--format", formats, format,
                    fmt::format("{} (default: by the file)", list_of(formats, "or"))),
        text_flag("--encoding", "NAME", encoding, "such as GBK or BIG5 (default: by the file)")};
  }

  /// Adds the games that the run lacks, so that the same command completes an import that was
  /// killed.
  void copy_games(const Context& context, records::RecordFile& source, const LoggedRun& run) const {
    constexpr std::size_t kPliesAtOnce = 200'000;
    LogWriter writer(log, run.id);
    Progress progress(context, "games", run.games, run.settings.games);
    std::vector<GameRecord> games;
    std::size_t plies = 0;
    source.for_each_game(names_of(run.players), [&](GameRecord record) {
      const std::int64_t done = record.slot.index + 1;
      if (done <= run.games || done > run.settings.games) {
        return;
      }
      plies += record.plies.size() + 10;
      games.push_back(std::move(record));
      if (plies > kPliesAtOnce || done == run.settings.games) {
        writer.append(std::exchange(games, {}));
        plies = 0;
        progress.update(done);
      }
    });
  }

  static std::string key_of(const records::RecordFile::Survey& survey) {
    return fmt::format("import {:016x}", survey.hash);
  }

  /// The run that has these very games, or else a new one.
  [[nodiscard]] LoggedRun run_for(const Context& context, const LoadedGame& loaded,
                                  const records::RecordFile::Survey& survey) const {
    const JobStep step{key_of(survey), 0, context.args};
    if (const auto attempts = LogReader(log).attempts(step.key); !attempts.empty()) {
      return attempts.front().front();
    }
    RunRecord run = describe_run(
        context, loaded, {},
        {.kind = std::string(kImportRun), .settings = {.games = survey.games}, .job = step});
    for (const std::string& name : survey.players) {
      const auto weights = survey.weights.find(name);
      run.players.push_back({name, weights == survey.weights.end()
                                       ? ""
                                       : Spec{"imported", {{"weights", weights->second}}}.text()});
    }
    if (survey.anchor.player < (run.is_scored_by_seat() ? run.seats : std::ssize(run.players))) {
      run.anchor = survey.anchor;
    }
    const std::int64_t id = LogWriter(log, run).run();
    return {std::move(run), id};
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game_source(context, game));
    records::RecordFile source(file, registry.record_binding(loaded), format, encoding);
    std::vector<std::string> complaints;
    const auto survey = source.survey([&](const std::string& complaint) {
      if (complaints.size() < kMostComplaints) {
        warn(context, "skipped " + complaints.emplace_back(complaint));
      }
    });
    if (survey.games + survey.skipped == 0) {
      throw InputError(fmt::format("{} has no games, when read as {}; --format names another",
                                   quote(file), source.format()));
    }
    std::optional<JobLock> lock;
    if (survey.games > 0) {
      open_log_for_writing(log);
      lock.emplace(log, key_of(survey));
    }
    const std::optional<LoggedRun> run =
        survey.games > 0 ? std::optional(run_for(context, loaded, survey)) : std::nullopt;
    const bool is_new = run && run->games < survey.games;
    if (is_new) {
      copy_games(context, source, *run);
    }
    if (context.json) {
      print_json(context.out, {{"run", run ? Json(run->id) : Json()},
                               {"game", loaded.spec},
                               {"games", survey.games},
                               {"skipped", survey.skipped},
                               {"unfinished", survey.unfinished},
                               {"new", is_new},
                               {"format", source.format()},
                               {"encoding", or_null(source.encoding())},
                               {"errors", complaints}});
      return;
    }
    context.out << fmt::format(
        "{}: {}, {} of them without a result; {} skipped ({}{}{})\n",
        run ? fmt::format("Run {}{}", run->id, is_new ? "" : ", imported before") : "No run",
        count_of(survey.games, "game"), survey.unfinished, survey.skipped, source.format(),
        source.encoding().empty() ? "" : " in ", source.encoding());
  }
};

}  // namespace

Command import_command(const Registry& registry) {
  return make_command<Import>("import", "Put a file of recorded games into the log",
                              "import xiangqi experiments/records/central-cannon.pgn", registry);
}

}  // namespace ludolab::cli
