#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/cli/fit_args.hpp"
#include "ludolab/cli/job.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/cli/spsa_tuning.hpp"
#include "ludolab/core/error.hpp"
#include "ludolab/core/rule_file/rule_file.hpp"
#include "ludolab/core/text_file.hpp"
#include "ludolab/selfplay/training_data.hpp"

namespace ludolab::cli {
namespace {

bool is_from_files(std::string_view full_spec) {
  return race::is_rule_file_text(full_spec) || full_spec.find('{') != std::string_view::npos;
}

/// A rule file or a map may have changed under its name, and another release may spell the same
/// rules otherwise.
bool has_the_rules_of(const Registry& registry, const LoggedRun& run, const LoadedGame& game) {
  if (run.game != game.spec && !race::is_rule_file_text(run.game_spec)) {
    return false;
  }
  return !is_from_files(run.game_spec) ||
         registry.load_game(run.game_spec).full_spec == game.full_spec;
}

constexpr double kUsualLambda = 0.7;
/// TD(λ)'s targets move with the weights, so they are found again a few times.
constexpr int kSweeps = 3;

struct Tuned {
  TrainingData data;
  Fit fit;
  std::size_t positions = 0;
  double loss_before = 0;
  double loss_after = 0;
};

struct Tune {
  std::string game;
  std::optional<std::string> out;
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run_id;
  std::string method = "logistic";
  FitArgs fitting;
  int steps = 18;
  LabelSettings labels;
  SpsaArgs spsa;
  int threads = available_cores();
  std::set<std::string> given;

  Flags fit_flags() {
    return joined(
        {{run_flag(
             run_id,
             "a run of any kind to fit to (default: the game's self-play, or else its imports)")},
         fitting.flags(),
         {number_flag("--steps", {1, 10'000}, steps,
                      fmt::format("the most passes that fit the tables (default: {})", steps)),
          real_flag("--scores", {0, 1}, labels.scores,
                    "the share of the agents' scores in the targets (default: 0)"),
          real_flag(
              "--lambda", {0, 1}, labels.lambda,
              fmt::format("for td: how far back a result reaches (default: {})", kUsualLambda)),
          switch_flag("--margins", labels.margins, "count a clear win for more than a close one"),
          switch_flag("--exact", labels.exact,
                      "label endgames by the solver, where it is quick")}});
  }

  Flags flags() {
    Flags all =
        joined({{game_flag(game), text_flag("--out", "FILE", out, "where to write the weights"),
                 choice_flag("--method", {"logistic", "td", "spsa"}, method,
                             "logistic (default) or td fit to logged games; spsa plays its own"),
                 log_flag(log)},
                fit_flags(),
                spsa.flags(),
                {threads_flag(threads, "(default: all cores)")}});
    for (Flag& flag : all) {
      flag.store = [this, name = flag.name, store = flag.store](const std::string& value) {
        given.insert(name);
        store(value);
      };
    }
    return all;
  }

  void refuse_flags_of_other_methods() {
    std::vector<std::string> foreign = names_of(method == "spsa" ? fit_flags() : spsa.flags());
    std::erase(foreign, "--seed");
    if (method == "logistic") {
      foreign.emplace_back("--lambda");
    }
    for (const std::string& name : foreign) {
      if (given.contains(name)) {
        throw InputError(fmt::format("{} is not for --method {}", name, method));
      }
    }
  }

  std::vector<LoggedRun> select_runs(const Registry& registry, LogReader& reader,
                                     const LoadedGame& loaded) const {
    const auto is_of_the_game = [&](const LoggedRun& run) {
      return has_the_rules_of(registry, run, loaded);
    };
    if (run_id) {
      const LoggedRun run = reader.run(run_id);
      if (!is_of_the_game(run)) {
        throw InputError(
            fmt::format("run {} is of {}, not {}{}", run.id, run.game, loaded.spec,
                        is_from_files(loaded.full_spec) ? " with its present rules" : ""));
      }
      return {run};
    }
    std::vector<LoggedRun> runs = reader.runs();
    std::erase_if(runs, [&](const LoggedRun& run) {
      return (run.kind != kSelfPlayRun && run.kind != kImportRun) || !is_of_the_game(run);
    });
    if (std::ranges::count(runs, kSelfPlayRun, &LoggedRun::kind) > 0) {
      std::erase_if(runs, [](const LoggedRun& run) { return run.kind == kImportRun; });
    }
    if (runs.empty()) {
      throw InputError(fmt::format(
          "log {} has no self-play of {}; make some with 'selfplay', or name a run with --run",
          quote(log),
          loaded.spec + (is_from_files(loaded.full_spec) ? " with its present rules" : "")));
    }
    return runs;
  }

  Tuned fit(const LoadedGame& loaded, LogReader& reader, std::span<const LoggedRun> runs,
            std::span<const double> start, const FitSettings& settings) const {
    const WeightLayout layout = loaded.features->weight_layout();
    Tuned tuned{.fit = {{start.begin(), start.end()}}};
    for (int sweep = labels.lambda && labels.scores < 1 ? 0 : kSweeps - 1; sweep < kSweeps;
         ++sweep) {
      tuned.data = {};
      tuned.data = load_training_data(reader, runs,
                                      {*loaded.rules, *loaded.features, loaded.oracle, labels,
                                       tuned.fit.weights, kHoldOutOneIn, threads});
      TrainingSets fitted;
      TrainingSets held_out;
      add_sets(fitted, tuned.data.fitted);
      add_sets(held_out, tuned.data.held_out);
      tuned.fit = fit_logistic(layout, fitted, held_out, start, settings);
      tuned.fit.weights = loaded.weights_format().rounded(tuned.fit.weights, start);
      tuned.positions = count_positions(fitted) + count_positions(held_out);
      tuned.loss_before = mean_loss(layout, held_out, start, threads);
      tuned.loss_after = mean_loss(layout, held_out, tuned.fit.weights, threads);
    }
    return tuned;
  }

  void run(const Context& context) {
    const LoadedGame loaded = context.registry.load_game(game_source(context, game));
    refuse_flags_of_other_methods();
    if (out) {
      check_writable(*out);
      check_not_the_log("--out", *out, log);
    }
    if (method == "spsa") {
      return spsa.run(context, loaded, log, out, threads);
    }
    if (!out) {
      throw InputError("--out is required; see 'ludolab tune --help'");
    }
    if (method == "td") {
      labels.lambda = labels.lambda.value_or(kUsualLambda);
    }
    if ((labels.margins && !loaded.oracle.final_lead) ||
        (labels.exact && !loaded.oracle.solved_lead)) {
      warn(context,
           fmt::format("{} has no {}", loaded.spec,
                       loaded.oracle.final_lead ? "quick solver" : "margins or quick solver"));
    }
    fit_to_the_log(context, loaded);
  }

  void fit_to_the_log(const Context& context, const LoadedGame& loaded) const {
    const WeightsFormat format = loaded.weights_format();
    const Weights before = fitting.initial_weights(loaded);
    FitSettings settings = fitting.settings(loaded, threads);
    settings.most_steps = steps;
    LogReader reader(log);
    const std::vector<LoggedRun> runs = select_runs(context.registry, reader, loaded);
    std::vector<std::int64_t> ids(runs.size());
    std::ranges::transform(runs, ids.begin(), &LoggedRun::id);
    const std::string source =
        fmt::format("run{} {} of {}", ids.size() > 1 ? "s" : "", fmt::join(ids, ", "), quote(log));
    context.err << "Reading " << source << '\n';

    const auto [data, fit, positions, loss_before, loss_after] =
        this->fit(loaded, reader, runs, fitting.shaped(loaded, before), settings);
    for (const std::size_t index : fit.constant) {
      context.err << fmt::format("{} never differs between the seats, and keeps its weight\n",
                                 loaded.features->declared()[index].name);
    }
    write_text_file(
        *out,
        format.text({loaded.spec,
                     fmt::format("{} on {} games in {}, from weights {}, by ludolab {}",
                                 method == "td" ? "TD(λ)" : "logistic regression",
                                 data.fitted_games, source, format.fingerprint(before), version()),
                     fit.weights}));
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
                               {"steps", fit.steps},
                               {"loss_before", loss_before},
                               {"loss_after", loss_after},
                               {"out", *out}});
      return;
    }
    context.out << fmt::format(
        "{} positions from {}: {} games fitted, {} held out, {} repeated or unfinished\n\n{}\n"
        "Loss on the held-out games: {:.4f} before, {:.4f} after\nWrote {}\n",
        positions, source, data.fitted_games, data.held_out_games, data.skipped_games,
        weights_table(loaded.features->weight_layout(), before.values, fit.weights), loss_before,
        loss_after, quote(*out));
  }
};

}  // namespace

Command tune_command() {
  return make_command<Tune>("tune", "Fit weights to logged games, or tune parameters by SPSA",
                            "tune othello --out tuned.toml");
}

}  // namespace ludolab::cli
