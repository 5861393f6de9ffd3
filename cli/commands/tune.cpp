#include <set>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/fit_flags.hpp"
#include "ludolab/cli/fit_output.hpp"
#include "ludolab/cli/workflow_output.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

struct Tune {
  std::string method = "auto";
  std::optional<std::string> out;
  std::optional<std::int64_t> test_games;
  FitConfig fit;  ///< also has the values of the flags that all methods share
  SpsaConfig spsa;
  bool ablate = false;
  std::vector<std::string> without;
  std::optional<std::string> export_path;
  std::set<std::string> given;

  Flags match_flags() {
    Flag seed = seed_flag(fit.seed);
    seed.help = "fixes all randomness (default: a fresh one for spsa, else 0)";
    return {
        text_flag(
            "--agent", "AGENT", fit.agent,
            fmt::format("the agent to use (default: for a fit, the log's with at most 1000 nodes; "
                        "else {})",
                        kDefaultTuningAgent)),
        opening_plies_flag(fit.opening_plies), seed};
  }

  Flags regression_flags() {
    return joined(
        {{run_flag(
             fit.run,
             "a run of any kind to fit to (default: the game's self-play, or else its imports)")},
         fit_flags(fit.fit),
         {number_flag(setting::kSteps, fit.steps,
                      fmt::format("the most L-BFGS steps for the tables (default: {})", fit.steps)),
          real_flag(setting::kScores, fit.scores,
                    "the share of search scores in the targets (default: 1 for auto, else 0)"),
          real_flag(setting::kLambda, fit.lambda,
                    fmt::format("for auto and td: λ for the TD(λ) targets (default: {})",
                                FitConfig::kDefaultLambda)),
          switch_flag("--margins", fit.margins,
                      "fit to the final margin rather than to win or loss"),
          switch_flag("--exact", fit.exact, "label late endgame positions with the exact solver"),
          number_flag(FitConfig::kBootstrap, fit.bootstrap,
                      "take the standard errors from N refits to resampled games (default: the "
                      "sandwich estimator)"),
          switch_flag("--ablate", ablate,
                      "write no weights, but refit without each feature and table, and measure the "
                      "change in held-out loss and in Elo"),
          list_flag("--without", "NAME[+NAME...]", without,
                    "for --ablate: what each refit leaves out; 'tables' is all of them"),
          export_flag(export_path)}});
  }

  Flags spsa_flags() {
    return {list_flag("--param", "NAME=START,MIN,MAX,STEP", spsa.parameters,
                      "for spsa: an option of the agent, or a named weight"),
            number_flag(setting::kGames, spsa.games,
                        fmt::format("for spsa: games to play (default: {})", spsa.games)),
            real_flag(setting::kRate, spsa.rate,
                      "for spsa: the learning rate, in STEPs per won game (default: from --games)"),
            dialogue_flag(spsa.dialogue), restart_flag(spsa.restart)};
  }

  Flags flags() {
    Flags all = joined(
        {{game_flag(fit.game),
          text_flag("--out", "FILE", out,
                    "where to write the weights; a name in .safetensors makes a network"),
          choice_flag("--method", {"auto", "logistic", "td", "spsa", "calibrate"}, method,
                      "auto (default), logistic (Texel tuning) and td fit to logged games; spsa "
                      "plays its own games; calibrate fits only the calibration of scores"),
          log_flag(fit.log),
          number_flag(setting::kTestGames, test_games,
                      fmt::format("the most games against the starting weights, or those of each "
                                  "ablation (default: {}); 0 plays "
                                  "none, and leaves the weights uncalibrated",
                                  kDefaultTestGames))},
         match_flags(),
         regression_flags(),
         spsa_flags(),
         {threads_flag(fit.threads, "threads to use (default: all cores)")}});
    for (Flag& flag : all) {
      flag.store = [this, name = flag.name, store = flag.store](const std::string& value) {
        given.insert(name);
        store(value);
      };
    }
    return all;
  }

  void refuse(const std::vector<std::string>& names, const std::string& where) const {
    for (const std::string& name : names) {
      if (given.contains(name)) {
        throw InputError(fmt::format("{} is not for {}", name, where));
      }
    }
  }

  void check_flags() {
    const std::string chosen = "--method " + method;
    if (method == "spsa") {
      refuse(names_of(regression_flags()), chosen);
      return;
    }
    refuse(names_of(spsa_flags()), chosen);
    if (method == "calibrate") {
      std::vector<std::string> others = names_of(regression_flags());
      std::erase_if(others,
                    [](const std::string& name) { return name == "--run" || name == "--init"; });
      refuse(others, chosen);
      refuse({"--test-games", "--agent", "--opening-plies"}, chosen);
    } else {
      constexpr std::array<std::string_view, 3> kMethods = {"auto", "logistic", "td"};
      fit.method = enum_named<FitConfig::Method>(kMethods, method);
      fit.test_games = test_games.value_or(fit.test_games);
      fit.out = out.value_or("");
      ablate ? AblationConfig{fit, without}.check() : fit.check();
    }
    if (!ablate && given.contains("--without")) {
      throw InputError("--without needs --ablate");
    }
    if (fit.fit.plain) {
      refuse({"--steps"}, "--plain, which fits no tables");
    }
    if (Safetensors::is_named(out.value_or(""))) {
      refuse({"--steps"}, "a network; give --epochs");
      refuse({"--export"}, "a network, which has no table of weights");
    }
    if (out && out == export_path) {
      throw InputError("--out and --export name the same file");
    }
    if (!out && !ablate) {
      throw InputError("--out is required; see 'ludolab tune --help'");
    }
  }

  [[nodiscard]] SpsaConfig job_config() const {
    SpsaConfig config = spsa;
    config.game = fit.game;
    config.agent = fit.agent.value_or(config.agent);
    config.test_games = test_games;
    config.out = out;
    config.opening_plies = fit.opening_plies;
    config.log = fit.log;
    config.seed = fit.seed;
    config.threads = fit.threads;
    return config;
  }

  void run(const Context& context) {
    Console console(context);
    if (method == "spsa") {
      print_result(context, tune_by_spsa(job_config(), console.runtime()));
    } else if (method == "calibrate") {
      const CalibrateConfig config{fit.game, *out, fit.fit.init, fit.run, fit.log};
      print_result(context, config, calibrate_weights(config, console.runtime()));
    } else {
      run_regression(context, console);
    }
  }

  void run_regression(const Context& context, Console& console) const {
    const auto file =
        export_path ? std::optional(TableExport(*export_path, {fit.log})) : std::nullopt;
    if (ablate) {
      const AblationResult result = ablate_features({fit, without}, console.runtime());
      print_result(context, result);
      if (file) {
        export_result(*file, context.registry, result);
      }
    } else {
      const FitResult result = fit_weights(fit, console.runtime());
      print_result(context, fit, result);
      if (file) {
        export_result(*file, fit, result);
      }
    }
  }
};

}  // namespace

Command tune_command() {
  return make_command<Tune>("tune", "Fit weights to logged games, ablate features, or tune by SPSA",
                            "tune othello --out tuned.toml --test-games 100");
}

}  // namespace ludolab::cli
