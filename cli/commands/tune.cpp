#include <set>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/cores.hpp"
#include "ludolab/cli/fit_tuning.hpp"
#include "ludolab/cli/job.hpp"
#include "ludolab/cli/spsa_tuning.hpp"
#include "ludolab/cli/weights_trial.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

struct Tune {
  std::string game;
  std::optional<std::string> out;
  TuneArgs args{.log = kDefaultLog, .threads = available_cores()};
  FitTuning fitting;
  SpsaArgs spsa;
  std::set<std::string> given;

  Flags match_flags() {
    Flag seed = seed_flag(args.seed);
    seed.help = "fixes all randomness (default: a fresh one for spsa, else 0)";
    return {text_flag("--agent", "AGENT", args.agent,
                      "plays the games (default: for a fit, the log's own with at most 1000 nodes; "
                      "else auto:nodes=1000)"),
            opening_plies_flag(args.opening_plies), seed};
  }

  Flags flags() {
    Flags all = joined(
        {{game_flag(game), text_flag("--out", "FILE", out, "where to write the weights"),
          choice_flag("--method", {"auto", "logistic", "td", "spsa", "calibrate"}, args.method,
                      "auto (default), logistic or td fit to logged games; spsa plays its own; "
                      "calibrate changes only the scores"),
          log_flag(args.log),
          number_flag("--test-games", {0, kMostGames}, args.test_games,
                      fmt::format("the most in the match against the start (default: {}); 0 plays "
                                  "none, and leaves the weights uncalibrated",
                                  kUsualTestGames))},
         match_flags(),
         fitting.flags(),
         spsa.flags(),
         {threads_flag(args.threads, "(default: all cores)")}});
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
    const std::string method = "--method " + args.method;
    if (args.method == "spsa") {
      refuse(names_of(fitting.flags()), method);
      if (spsa.parameters.empty()) {
        throw InputError("--method spsa needs a --param, as in --param c=0.7,0.1,2,0.1");
      }
      return;
    }
    refuse(names_of(spsa.flags()), method);
    if (args.method == "calibrate") {
      std::vector<std::string> others = names_of(fitting.flags());
      std::erase_if(others,
                    [](const std::string& name) { return name == "--run" || name == "--init"; });
      refuse(others, method);
      refuse({"--test-games", "--agent", "--opening-plies"}, method);
    } else if (args.method == "logistic") {
      refuse({"--lambda"}, method);
    }
    if (args.test_games == 0) {
      refuse({"--agent", "--opening-plies"}, "a fit with --test-games 0");
    }
    if (fitting.fitting.plain) {
      refuse({"--steps"}, "--plain, which fits no tables");
    }
    fitting.fitting.check_flags();
    if (!out) {
      throw InputError("--out is required; see 'ludolab tune --help'");
    }
  }

  void run(const Context& context) const {
    const LoadedGame loaded = load_job_game(context, game_source(context, game));
    std::optional<WeightsFile> file;
    if (out) {
      std::vector<std::string> logs = {args.log};
      if (spsa.dialogue) {
        logs.push_back(*spsa.dialogue);
      }
      file.emplace(loaded, output_path(context, *out), logs);
    }
    if (args.method == "spsa") {
      spsa.run(context, loaded, args, file);
    } else if (args.method == "calibrate") {
      fitting.calibrate(context, loaded, args, *file);
    } else {
      fitting.fit(context, loaded, args, *file);
    }
  }
};

}  // namespace

Command tune_command() {
  return make_command<Tune>("tune", "Fit weights to logged games, or tune parameters by SPSA",
                            "tune othello --out tuned.toml --test-games 100");
}

}  // namespace ludolab::cli
