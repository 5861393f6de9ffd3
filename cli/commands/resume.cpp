#include <array>
#include <filesystem>

#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/changes.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/cli/resume_job.hpp"
#include "ludolab/selfplay/log/job_lock.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

struct Resume {
  RunFiles files;
  std::optional<std::int64_t> run_id;
  std::optional<std::int64_t> games;
  std::optional<int> threads;
  bool force = false;

  Flags flags() {
    return joined(
        {files.flags(),
         {run_flag(run_id, "(default: the latest)"),
          number_flag("--games", {1, kMostGames}, games, "a new total, to extend the run"),
          number_flag("--threads", {1, kMostThreads}, threads, "(default: as many as before)"),
          switch_flag("--force", force,
                      "go on even if weights, an engine or ludolab have changed")}});
  }

  /// Where the run's files are: in the folder where it began, or in the working one if that is
  /// gone, unless only the log's folder has the same weights.
  [[nodiscard]] std::filesystem::path folder_of(const LoggedRun& run,
                                                const LoadedGame& loaded) const {
    namespace fs = std::filesystem;
    const auto has_the_weights = [&](const fs::path& folder) {
      try {
        return std::ranges::all_of(run.players, [&](const PlayerRecord& player) {
          return !player.weights_text || !names_a_file(player.weights_name()) ||
                 loaded.weights_format().fingerprint(
                     loaded.weights(player.weights_name(), folder)) == player.weights_hash;
        });
      } catch (const InputError&) {
        return false;
      }
    };
    std::error_code ignored;
    const std::array<fs::path, 2> folders = {
        fs::is_directory(run.folder, ignored) ? run.folder : ".",
        fs::absolute(files.log).parent_path()};
    return !has_the_weights(folders[0]) && has_the_weights(folders[1]) ? folders[1] : folders[0];
  }

  [[nodiscard]] std::vector<Player> players_of(const LoggedRun& run, const Registry& registry,
                                               const LoadedGame& loaded) const {
    std::vector<std::string> specs;
    std::ranges::transform(run.players, std::back_inserter(specs), &PlayerRecord::spec);
    PlayerSetup setup = files.player_setup(context.registry, specs);
    setup.folder = folder_of(run, loaded);
    std::vector<Player> players;
    players.reserve(run.players.size());
    for (const PlayerRecord& record : run.players) {
      players.push_back(remake_player(registry, loaded, record, setup));
    }
    return players;
  }

  void run(const Context& context) const {
    // No reader stays open, since that would keep an older log in write-ahead mode.
    LoggedRun run = LogReader(files.log).run(run_id);
    if (run.job) {
      if (games) {
        throw InputError(fmt::format("run {} is a step of '{}', and takes no --games", run.id,
                                     printable(run.command)));
      }
      return resume_job(context, run, files, threads, force);
    }
    const JobLock lock(files.log, run.id);
    Scoreboard board = [&] {
      LogReader reader(files.log);
      return scoreboard_of(reader, run);
    }();
    const std::int64_t played = board.standings().games();
    if (games && *games < played) {
      throw InputError(fmt::format("--games {} is the new total, but run {} has {} already", *games,
                                   run.id, played));
    }
    run.settings.games = games.value_or(run.settings.games);
    run.settings.games = run.schedule().games();
    run.settings.threads = threads.value_or(run.settings.threads);
    if (played >= run.settings.games || board.is_over()) {
      context.err << fmt::format("Run {} is complete\n", run.id);
      LogWriter(files.log, run.id).set_planned(played);
      return print_results(context, run.id, run, board, 0);
    }

    const LoadedGame loaded = context.registry.load_game(run.game_spec);
    const std::vector<Player> players = players_of(run, context.registry, loaded);
    const std::string changes = changes_since(run, players);
    if (!changes.empty() && !force) {
      throw InputError(
          fmt::format("since run {} began, {}; --force goes on regardless", run.id, changes));
    }
    Batch batch(*loaded.rules, players, run.settings);
    warn_about_players(context, players, run.settings.threads);
    LogWriter writer(files.log, run.id);
    if (!changes.empty()) {
      warn(context, changes);
      writer.add_note(fmt::format("from game {}: {}", played, changes));
    }
    writer.set_planned(run.settings.games);
    conduct(context, run, batch, board, writer);
  }
};

}  // namespace

Command resume_command() {
  return make_command<Resume>("resume", "Complete or extend a logged run",
                              "resume --run 1 --games 30");
}

}  // namespace ludolab::cli
