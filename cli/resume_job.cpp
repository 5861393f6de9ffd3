#include "ludolab/cli/resume_job.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/core.h>

#include "ludolab/cli/dispatch.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array kJobCommands = {"train", "tune", "study", "import"};

/// Takes out a flag and, if it has one, its value, which it returns.
std::optional<std::string> take_flag(std::vector<std::string>& args, const std::string& flag,
                                     bool has_value) {
  const auto found = std::ranges::find_if(
      args, [&](const std::string& arg) { return arg == flag || arg.starts_with(flag + '='); });
  if (found == args.end()) {
    return std::nullopt;
  }
  const bool is_apart = *found == flag && has_value && found + 1 != args.end();
  std::string value = is_apart ? found[1] : found->substr(std::min(flag.size() + 1, found->size()));
  args.erase(found, found + (is_apart ? 2 : 1));
  return value;
}

/// Where a job's files belong, now that its log may be in another folder.
class Relocation {
 public:
  Relocation(fs::path working_folder, const fs::path& old_log, const fs::path& new_log)
      : working_folder_(std::move(working_folder)),
        old_(fs::weakly_canonical(working_folder_ / old_log).parent_path()),
        new_(fs::weakly_canonical(fs::absolute(new_log)).parent_path()) {}

  std::string operator()(const std::string& path) const {
    if (old_ == new_ || path.starts_with("/dev/")) {
      return path;
    }
    const fs::path given = working_folder_ / path;
    const fs::path before = fs::weakly_canonical(given.parent_path()) / given.filename();
    const fs::path relative = before.lexically_relative(old_);
    const fs::path after = (new_ / relative).lexically_normal();
    // A file above the log's folder has come along only if that folder was copied with its parent.
    const bool came_along =
        *relative.begin() != ".." || (old_.filename() == new_.filename() && after != before);
    return came_along && fs::is_directory(after.parent_path()) ? after : new_ / before.filename();
  }

  /// The old one while it exists, since the inputs are there.
  [[nodiscard]] fs::path working_folder() const {
    for (const fs::path& folder :
         {working_folder_, new_ / working_folder_.lexically_relative(old_)}) {
      if (std::error_code ignored; fs::is_directory(folder, ignored)) {
        return folder;
      }
    }
    return new_;
  }

 private:
  fs::path working_folder_;
  fs::path old_;
  fs::path new_;
};

class WorkingFolder {
 public:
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

void resume_job(const Context& context, const LoggedRun& run, const RunFiles& files,
                std::optional<int> threads, bool force) {
  std::vector<std::string> args = run.job->args;
  if (args.empty() || std::ranges::count(kJobCommands, args.front()) == 0) {
    throw InputError(
        fmt::format("run {} is damaged: its job is no training, SPSA, study or import", run.id));
  }
  if ((files.dialogue && args.front() != "tune") || (threads && run.kind == kImportRun)) {
    throw InputError(fmt::format("run {} is a step of '{}', which takes no {}", run.id,
                                 args.front(), files.dialogue ? "--log" : "--threads"));
  }
  take_flag(args, "--restart", false);
  take_flag(args, "--json", false);
  const Relocation relocation(run.folder, take_flag(args, "--db", true).value_or(kDefaultLog),
                              files.log);
  args.push_back("--db=" + fs::absolute(files.log).string());
  if (const auto dialogue = take_flag(args, "--log", true); dialogue || files.dialogue) {
    args.push_back("--log=" + (files.dialogue ? fs::absolute(*files.dialogue).string()
                                              : relocation(*dialogue)));
  }
  if (threads) {
    take_flag(args, "--threads", true);
    args.push_back(fmt::format("--threads={}", *threads));
  }

  const WorkingFolder folder(relocation.working_folder());
  const Resumption resumption{run, force, relocation};
  Context resuming = context;
  resuming.resumed = &resumption;
  dispatch(args, resuming);
}

}  // namespace ludolab::cli
