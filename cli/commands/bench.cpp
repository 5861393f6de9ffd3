#include <algorithm>
#include <filesystem>
#include <optional>

#include <fmt/core.h>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/bench/comparison.hpp"
#include "ludolab/cli/bench/measure.hpp"
#include "ludolab/cli/bench/output.hpp"
#include "ludolab/cli/bench/results_file.hpp"
#include "ludolab/cli/progress.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab::cli {
namespace {

struct Bench {
  std::vector<std::string> games;
  double seconds = 1.5;
  int threads = 1;
  std::optional<std::string> save;
  std::optional<std::string> compare;

  Flags flags() {
    Flag time =
        real_flag("--seconds", {0, 3600}, seconds, "time to spend on each game (default: 1.5)");
    time.placeholder = "S";
    return {
        list_flag("GAME", "", games, "the games to measure (default: all, or those of --compare)"),
        time, threads_flag(threads, "threads to use (default: 1)"),
        text_flag("--save", "FILE", save, "keep the measurements, as JSON, for --compare"),
        text_flag("--compare", "FILE", compare,
                  "say what got faster or slower since --save, beyond the noise")};
  }

  /// The games, and the names under which their speeds are saved.
  struct Games {
    std::vector<LoadedGame> loaded;
    std::vector<std::string> names;

    /// A rule file goes by its path, since its game's name may be another's, and cannot load it.
    void add(const Registry& registry, const std::string& text) {
      const bool is_file = GameSource::parse(text).kind != GameSource::Kind::kName;
      LoadedGame game = registry.load_game(text);
      std::string name =
          is_file ? std::filesystem::path(text).lexically_normal().string() : game.spec;
      if (std::ranges::find(names, name) == names.end()) {
        loaded.push_back(std::move(game));
        names.push_back(std::move(name));
      }
    }
  };

  [[nodiscard]] Games load_games(const Registry& registry,
                                 const std::optional<BenchResults>& saved) const {
    Games chosen;
    if (saved && games.empty()) {
      for (const GameSpeeds& speeds : saved->games) {
        with_context("--compare " + quote(*compare), [&] { chosen.add(registry, speeds.game); });
      }
      return chosen;
    }
    for (const std::string& game : games.empty() ? names_of(registry.games()) : games) {
      chosen.add(registry, game);
    }
    return chosen;
  }

  /// Throws if nothing can be compared, and warns of whatever else makes the runs differ.
  void check_comparable(const Context& context, const std::vector<std::string>& names,
                        const BenchResults& saved) const {
    const std::string file = quote(*compare);
    std::vector<std::string> missing;
    for (const std::string& name : names) {
      if (find_speeds(saved, name) == nullptr) {
        missing.push_back(quote(name));
      }
    }
    if (!missing.empty()) {
      const std::string message =
          fmt::format("--compare {} has no speeds of {}", file, list_of(missing, "or"));
      if (missing.size() == names.size()) {
        throw InputError(message + "; name no game to compare those that it has");
      }
      warn(context, message);
    }
    if (saved.processor != processor()) {
      warn(context, fmt::format("the processors differ: {} was measured on {}, and this is {}",
                                file, saved.processor, processor()));
    }
    if (saved.threads != threads) {
      warn(context,
           fmt::format("the threads differ: {} was measured with --threads {}, and this run has {}",
                       file, saved.threads, threads));
    }
  }

  [[nodiscard]] BenchResults measure(const Context& context, const Games& chosen) const {
    if (!save && !compare) {
      return measure_once(context.registry, chosen.loaded, seconds, threads);
    }
    ProgressBar bar(context, "rounds", 0, kBenchRounds);
    BenchResults results = measure_in_rounds(context.registry, chosen.loaded, seconds, threads,
                                             [&](int rounds) { bar.update(rounds); });
    for (std::size_t index = 0; index < chosen.names.size(); ++index) {
      results.games[index].game = chosen.names[index];
    }
    return results;
  }

  void run(const Context& context) const {
    const auto saved = compare ? std::optional(read_bench_results(*compare)) : std::nullopt;
    const auto file = save ? std::optional(BenchResultsFile(*save)) : std::nullopt;
    const Games chosen = load_games(context.registry, saved);
    if (saved) {
      check_comparable(context, chosen.names, *saved);
    }
    const BenchResults results = measure(context, chosen);
    if (file) {
      file->write(results);
    }
    print_bench(context, results, saved);
  }
};

}  // namespace

Command bench_command() {
  return make_command<Bench>("bench", "Measure move generation, playouts and search",
                             "bench othello tab --seconds 0.3");
}

}  // namespace ludolab::cli
