#include "ludolab/cli/job.hpp"

#include <array>
#include <filesystem>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/changes.hpp"
#include "ludolab/cli/dispatch.hpp"
#include "ludolab/core/error.hpp"
#include "ludolab/core/word_file.hpp"
#include "ludolab/selfplay/log_reader.hpp"
#include "ludolab/selfplay/log_schema.hpp"
#include "ludolab/selfplay/log_writer.hpp"
#include "ludolab/selfplay/streams.hpp"

namespace ludolab::cli {
namespace {

constexpr std::array kJobCommands = {"train", "tune", "study", "import"};

/// Takes out a flag and, if it has one, its value.
void drop_flag(std::vector<std::string>& args, const std::string& flag, bool has_value) {
  std::erase_if(args, [&](const std::string& arg) { return arg.starts_with(flag + '='); });
  if (const auto found = std::ranges::find(args, flag); found != args.end()) {
    args.erase(found, found + (has_value && found + 1 != args.end() ? 2 : 1));
  }
}

class WorkingFolder {
 public:
  /// It stays where it is if `folder` is gone.
  explicit WorkingFolder(const std::filesystem::path& folder) {
    std::filesystem::current_path(folder, ignored_);
  }
  WorkingFolder(const WorkingFolder&) = delete;
  WorkingFolder& operator=(const WorkingFolder&) = delete;
  ~WorkingFolder() { std::filesystem::current_path(before_, ignored_); }

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
  std::error_code ignored_;
};

}  // namespace

Job::Job(const Context& context, const std::string& log, const std::string& identity,
         std::span<const Player> players, std::optional<std::uint64_t> seed, bool restart)
    : context_(context),
      log_(log),
      next_{fmt::format("{:016x}", combine(hash_text(identity), seed.value_or(UINT64_MAX))), 0,
            context.args} {
  open_log_for_writing(log);
  if (auto attempts = LogReader(log).attempts(next_.key); !restart && !attempts.empty()) {
    runs_ = std::move(attempts.back());
  }
  if (std::ranges::none_of(runs_, [&](const LoggedRun& run) {
        return run.players.front().weights_hash == players.front().weights_hash;
      })) {
    runs_.clear();
  }
  if (runs_.empty() && context.resumed != nullptr) {
    throw InputError("its weights or its agent have changed, so the run's job cannot go on");
  }
  seed_ = runs_.empty() ? seed_or_fresh(seed) : runs_.front().settings.seed;
  if (runs_.empty()) {
    context.err << fmt::format("Beginning with seed {}, in log {}\n", seed_, quote(log));
    return;
  }
  const LoggedRun& last = runs_.back();
  context.err << fmt::format("Going on from run {} of {}; --restart would begin anew\n", last.id,
                             quote(log));
  if (const std::string changes = changes_since(last, players.first(last.kind == kSpsaRun ? 1 : 0));
      !changes.empty()) {
    warn(context, changes);
  }
}

LoggedRun Job::begin(RunRecord run) {
  next_.step = static_cast<int>(runs_.size());
  run.job = next_;
  run.settings.seed = runs_.empty() ? seed_ : stream_seed(seed_, Stream::kStep, next_.step);
  const std::int64_t id = LogWriter(log_, run).run();
  return runs_.emplace_back(LoggedRun{std::move(run), id});
}

std::optional<Scoreboard> Job::complete(int step, const AnyGame& game,
                                        std::span<const Player> players, RunRecord record,
                                        const std::stop_token& stop) {
  record.settings.games = record.schedule().games();
  LoggedRun run = run_of(step) != nullptr ? *run_of(step) : begin(record);
  run.settings.threads = record.settings.threads;
  LogReader reader(log_);
  Scoreboard board = scoreboard_of(reader, run);
  const auto is_complete = [&] {
    return board.is_over() || board.standings().games() >= run.settings.games;
  };
  if (!is_complete()) {
    Batch batch(game, players, run.settings);
    LogWriter writer(log_, run.id);
    play_the_rest(context_, run, batch, board, writer, stop);
  }
  runs_[step].games = board.standings().games();
  return is_complete() ? std::optional(std::move(board)) : std::nullopt;
}

GameSource game_source(const Context& context, std::string_view game) {
  GameSource source = GameSource::parse(game);
  if (context.resumed == nullptr) {
    return source;
  }
  GameSource logged = GameSource::parse(context.resumed->game_spec);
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
    return GameSource::parse(context.resumed->game);
  }
  logged.settings = source.settings;
  return logged;
}

Flag restart_flag(bool& restart) {
  return switch_flag("--restart", restart, "begin anew, even if the log has this very work");
}

void resume_job(const Context& context, const LoggedRun& run, const RunFiles& files,
                std::optional<int> threads) {
  std::vector<std::string> args = run.job->args;
  if (args.empty() || std::ranges::count(kJobCommands, args.front()) == 0) {
    throw InputError(
        fmt::format("run {} is damaged: its job is no training, SPSA, study or import", run.id));
  }
  drop_flag(args, "--restart", false);
  drop_flag(args, "--json", false);
  drop_flag(args, "--db", true);
  args.push_back("--db=" + std::filesystem::absolute(files.log).string());
  if (files.dialogue && run.kind == kSpsaRun) {
    drop_flag(args, "--log", true);
    args.push_back("--log=" + std::filesystem::absolute(*files.dialogue).string());
  }
  if (threads && run.kind != kImportRun) {
    drop_flag(args, "--threads", true);
    args.push_back(fmt::format("--threads={}", *threads));
  }
  const WorkingFolder folder(run.folder);
  Context resuming = context;
  resuming.resumed = &run;
  dispatch(args, resuming);
}

}  // namespace ludolab::cli
