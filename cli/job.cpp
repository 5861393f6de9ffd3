#include "ludolab/cli/job.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/changes.hpp"
#include "ludolab/cli/dispatch.hpp"
#include "ludolab/core/error.hpp"
#include "ludolab/selfplay/log_reader.hpp"
#include "ludolab/selfplay/log_schema.hpp"
#include "ludolab/selfplay/log_writer.hpp"
#include "ludolab/selfplay/streams.hpp"

namespace ludolab::cli {
namespace {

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
    : log_(log),
      next_{fmt::format("{:016x}", combine(hash_text(identity), seed.value_or(UINT64_MAX))), 0,
            context.args} {
  open_log_for_writing(log);
  for (LoggedRun& run : restart ? std::vector<LoggedRun>() : LogReader(log).runs()) {
    if (run.job && run.job->key == next_.key) {
      if (run.job->step == 0) {
        runs_.clear();
      }
      if (run.job->step == std::ssize(runs_)) {
        runs_.push_back(std::move(run));
      }
    }
  }
  if (std::ranges::none_of(runs_, [&](const LoggedRun& run) {
        return run.players.front().weights_hash == players.front().weights_hash;
      })) {
    runs_.clear();
  }
  if (runs_.empty() && context.must_resume) {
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

Flag restart_flag(bool& restart) {
  return switch_flag("--restart", restart, "begin anew, even if the log has this very work");
}

void resume_job(const Context& context, const LoggedRun& run, const RunFiles& files,
                std::optional<int> threads) {
  std::vector<std::string> args = run.job->args;
  if (args.empty() || (args.front() != "train" && args.front() != "tune")) {
    throw InputError(fmt::format("run {} is damaged: its job is no training or SPSA", run.id));
  }
  drop_flag(args, "--restart", false);
  drop_flag(args, "--json", false);
  drop_flag(args, "--db", true);
  args.push_back("--db=" + std::filesystem::absolute(files.log).string());
  if (files.dialogue && run.kind == kSpsaRun) {
    drop_flag(args, "--log", true);
    args.push_back("--log=" + std::filesystem::absolute(*files.dialogue).string());
  }
  if (threads) {
    drop_flag(args, "--threads", true);
    args.push_back(fmt::format("--threads={}", *threads));
  }
  const WorkingFolder folder(run.folder);
  Context resuming = context;
  resuming.must_resume = true;
  dispatch(args, resuming);
}

}  // namespace ludolab::cli
