#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/core/error.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/core/text_file.hpp"
#include "ludolab/eval/logistic_fit.hpp"
#include "ludolab/selfplay/training_data.hpp"

namespace ludolab::cli {
namespace {

/// Far finer than any fit can tell, and short enough to read.
double to_six_digits(double value) { return parse_real(fmt::format("{:.6g}", value)).value_or(0); }

Table weights_table(const LoadedGame& game, const Weights& before, const Weights& after) {
  Table table("<>>", {"feature", "before", "after"});
  for (std::size_t index = 0; index < before.values.size(); ++index) {
    table.add({std::string(game.features->declared()[index].name),
               fmt::format("{:.4f}", before.values[index]),
               fmt::format("{:.4f}", after.values[index])});
  }
  return table;
}

struct Tune {
  std::string game;
  std::string out;
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run_id;
  std::string init = "untuned";
  std::vector<std::string> frozen;
  int threads = available_cores();

  Flags flags() {
    const auto check_method = [](const std::string& value) {
      std::ignore = Option::choice("--method", {"logistic"}, "logistic", "").canonical(value);
    };
    return {
        game_flag(game),
        required(text_flag("--out", "FILE", out, "where to write the weights")),
        log_flag(log),
        run_flag(run_id, "a run of any kind to fit to (default: all the game's self-play)"),
        text_flag("--init", "W", init, "where to start: a file, 'default' or 'untuned' (default)"),
        list_flag("--freeze", "FEATURE", frozen, "features that keep their starting weights"),
        {"--method", "NAME", "logistic: regression on the games' results", check_method},
        threads_flag(threads, "(default: all cores)")};
  }

  std::vector<LoggedRun> select_runs(LogReader& reader, const LoadedGame& loaded) const {
    if (run_id) {
      const LoggedRun run = reader.run(run_id);
      if (run.game != loaded.spec) {
        throw InputError(fmt::format("run {} is of {}, not {}", run.id, run.game, loaded.spec));
      }
      return {run};
    }
    std::vector<LoggedRun> runs = reader.runs();
    std::erase_if(runs, [&](const LoggedRun& run) {
      return run.kind != kSelfPlayRun || run.game != loaded.spec;
    });
    if (runs.empty()) {
      throw InputError(fmt::format(
          "log {} has no self-play of {}; make some with 'selfplay', or name a run with --run",
          quote(log), loaded.spec));
    }
    return runs;
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const WeightsFormat format = loaded.weights_format();
    const Weights before = loaded.weights(init);
    FitSettings settings{.threads = threads};
    for (const std::string& name : frozen) {
      settings.frozen.push_back(format.index_of(name));
    }
    check_writable(out);
    check_not_the_log("--out", out, log);
    LogReader reader(log);
    const std::vector<LoggedRun> runs = select_runs(reader, loaded);
    std::vector<std::int64_t> ids(runs.size());
    std::ranges::transform(runs, ids.begin(), &LoggedRun::id);
    const std::string source =
        fmt::format("run{} {} of {}", ids.size() > 1 ? "s" : "", fmt::join(ids, ", "), quote(log));
    context.err << "Reading " << source << '\n';

    const TrainingData data = load_training_data(reader, runs, *loaded.rules, *loaded.features);
    const Fit fit = fit_logistic(data.fitted, before.values, settings);
    Weights after{
        loaded.spec,
        fmt::format("logistic regression on {} games in {}, from weights {}, by ludolab {}",
                    data.fitted_games, source, format.fingerprint(before), version()),
        before.values};
    for (std::size_t index = 0; index < after.values.size(); ++index) {
      if (fit.weights[index] != before.values[index]) {
        after.values[index] = to_six_digits(fit.weights[index]);
      }
    }
    for (const std::size_t index : fit.constant) {
      context.err << fmt::format("{} never differs between the seats, and keeps its weight\n",
                                 loaded.features->declared()[index].name);
    }
    write_text_file(out, format.text(after));

    const std::size_t positions = data.fitted.positions() + data.held_out.positions();
    const double loss_before = mean_loss(data.held_out, before.values, threads);
    const double loss_after = mean_loss(data.held_out, after.values, threads);
    if (loss_after > loss_before) {
      context.err << "The fit is worse than its start on the held-out games: play more games\n";
    }
    if (context.json) {
      print_json(context.out, {{"game", loaded.spec},
                               {"runs", ids},
                               {"games", data.fitted_games + data.held_out_games},
                               {"held_out_games", data.held_out_games},
                               {"skipped_games", data.skipped_games},
                               {"positions", positions},
                               {"loss_before", loss_before},
                               {"loss_after", loss_after},
                               {"out", out}});
      return;
    }
    context.out << fmt::format(
        "{} positions from {}: {} games fitted, {} held out, {} repeated or unfinished\n\n{}\n"
        "Loss on the held-out games: {:.4f} before, {:.4f} after\nWrote {}\n",
        positions, source, data.fitted_games, data.held_out_games, data.skipped_games,
        weights_table(loaded, before, after).text(), loss_before, loss_after, quote(out));
  }
};

}  // namespace

Command tune_command() {
  return make_command<Tune>("tune", "Fit evaluation weights to the results of logged games",
                            "tune othello --out tuned.toml");
}

}  // namespace ludolab::cli
