#include "ludolab/workflows/fit/fit.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/fit/run_selection.hpp"
#include "ludolab/workflows/job/job_context.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab {
namespace {

/// Fits candidate weights, and chooses among them by test matches.
class Fitter {
 public:
  Fitter(const FitConfig& config, const Runtime& runtime, const LoadedGame& game,
         const WeightsFile& out)
      : config_(config),
        runtime_(runtime),
        game_(game),
        out_(out),
        initial_(config.fit.initial_weights(game, out)),
        regressor_{.runtime = runtime,
                   .game = game,
                   .options = config.fit,
                   .out = out,
                   .threads = threads_or_all_cores(config.threads),
                   .seed = config.seed.value_or(0),
                   .most_steps = config.steps,
                   .estimates_errors = true},
        log_(config.log),
        tests_(runtime, game,
               {.games = config.test_games,
                .seed = regressor_.seed,
                .opening_plies = config.opening_plies.value_or(game.presets.opening_plies),
                .threads = regressor_.threads}) {}

  FitResult run() {
    const GradedRuns graded =
        grade_runs(runtime_.registry, log_, game_,
                   runs_to_fit(runtime_.registry, log_, game_, config_.run), tests_);
    agent_ = config_.agent.value_or(graded.agent_or_default());
    const std::vector<LoggedRun>& runs = fit_to_the_best_of(graded.choices);
    if (tests_.most_games() > 0) {
      test_ = tests_.match(agent_, best_->weights, initial_);
    }
    if (test_ && !test_->is_clearly_won() && config_.method == FitConfig::Method::kAuto &&
        !out_.is_for_a_network()) {
      try_the_results_alone(runs);
    }
    const FitResult::Output output = write();
    regressor_.remove_checkpoints();

    const std::string initial_name = config_.fit.init_name(game_, out_);
    PlayerRecord opponent = make_player_with(runtime_.registry, game_, agent_, initial_, "");
    Spec spec = Spec::parse(opponent.spec);
    spec.set({"weights", initial_name});
    opponent.spec = spec.text();
    return {*best_, game_, initial_, initial_name, opponent, test_, output};
  }

 private:
  FittedWeights fit(std::span<const LoggedRun> runs, const LabelSettings& labels,
                    const Weights& start) {
    FittedWeights fitted{.weights = start,
                         .is_td = labels.lambda.has_value(),
                         .runs = ids_of(runs),
                         .source = runs_text(runs, log_)};
    runtime_.say("Reading " + fitted.source);
    for (int sweeps = sweeps_for(labels); sweeps > 0; --sweeps) {
      const TrainingData data =
          regressor_.load(log_, runs, labels, fitted.weights, kHoldOutOneIn, runtime_.stop);
      regressor_.resamples = sweeps == 1 ? config_.bootstrap : std::nullopt;
      fitted.regression = regressor_.fit({&data, 1}, start, runtime_.stop);
      fitted.weights = fitted.regression.weights;
      fitted.fitted_games = data.fitted_games;
      fitted.held_out_games = data.held_out_games;
      fitted.skipped_games = data.skipped_games;
    }
    for (const std::size_t index : fitted.regression.constant) {
      runtime_.say(fmt::format("{} never differs between the seats, and keeps its weight",
                               game_.features->declared()[index].name));
    }
    fitted.weights.origin =
        fmt::format("{} on {} games in {}, from weights {}, by ludolab {}",
                    fitted.is_td ? "TD(λ)" : "logistic regression", fitted.fitted_games,
                    fitted.source, game_.model_format().hash(initial_), version());
    return fitted;
  }

  /// Fits each choice of runs in turn, and returns the best choice. Games of weaker agents are used
  /// only if they give a clearly stronger player.
  const std::vector<LoggedRun>& fit_to_the_best_of(
      const std::vector<std::vector<LoggedRun>>& choices) {
    const std::vector<LoggedRun>* chosen = &choices.back();
    for (const std::vector<LoggedRun>& runs : choices) {
      if (best_ && tests_.most_games() == 0) {
        break;
      }
      std::optional<FittedWeights> candidate;
      try {
        candidate = fit(runs, config_.labels_for(log_, runs), regressor_.shaped(initial_));
      } catch (const TooFewGames&) {
        if (!best_ && &runs == &choices.back()) {
          throw;
        }
        continue;
      }
      bool is_better = true;
      if (best_) {
        const TestResult result = tests_.match(agent_, candidate->weights, best_->weights);
        is_better = result.is_clearly_won();
        runtime_.say(fmt::format("With the weaker agents' games: {}, so they are {}", result.text(),
                                 is_better ? "used" : "left out"));
      }
      if (is_better) {
        best_ = std::move(candidate);
        chosen = &runs;
      }
    }
    return *chosen;
  }

  /// Tries a fit to the game results alone, since tables and search scores mislead some agents,
  /// such as those with model=race.
  void try_the_results_alone(std::span<const LoggedRun> runs) {
    if (config_.scores || config_.lambda || (config_.fit.plain && !best_->is_td)) {
      return;
    }
    runtime_.say(
        fmt::format("That fit scores {}; trying a fit to the results alone", test_->text()));
    FittedWeights candidate = fit(runs, {}, initial_);
    if (const TestResult result = tests_.match(agent_, candidate.weights, initial_);
        result.rating.elo > test_->rating.elo) {
      best_ = std::move(candidate);
      test_ = result;
    }
  }

  [[nodiscard]] FitResult::Output write() const {
    using enum FitResult::Output;
    if (!test_) {
      out_.write(best_->weights);
      return kFitted;
    }
    if (!test_->is_lost()) {
      return tests_.write_unless_weaker(agent_, best_->weights, initial_, out_) ? kFitted
                                                                                : kStrongerKept;
    }
    if (out_.read()) {
      return kKept;
    }
    out_.write(initial_);
    return kInitial;
  }

  const FitConfig& config_;
  const Runtime& runtime_;
  const LoadedGame& game_;
  const WeightsFile& out_;
  Weights initial_;
  Regressor regressor_;
  LogReader log_;
  TestMatches tests_;
  std::string agent_;
  std::optional<FittedWeights> best_;
  std::optional<TestResult> test_;  ///< the best fit's match against the initial weights
};

}  // namespace

void FitConfig::check() const {
  check_common_settings(*this);
  setting::kSteps.check(steps);
  setting::kScores.check(scores);
  setting::kLambda.check(lambda);
  setting::kTestGames.check(test_games);
  kBootstrap.check(bootstrap);
  fit.check(out);
  if (bootstrap && Safetensors::is_named(out)) {
    throw InputError("--bootstrap is for linear weights, not for a network");
  }
  if (lambda && method == Method::kLogistic) {
    throw InputError("--lambda is not for --method logistic");
  }
  if (test_games == 0 && (agent || opening_plies)) {
    throw InputError(fmt::format("{} is not for a fit with --test-games 0",
                                 agent ? "--agent" : "--opening-plies"));
  }
}

void FitConfig::check_for(const LoadedGame& loaded, const Runtime& runtime) const {
  if (margins && !loaded.oracle.final_lead) {
    throw InputError(fmt::format("--margins needs a final score, and {} has none", loaded.spec));
  }
  if (exact && !loaded.oracle.solved_lead) {
    throw InputError(fmt::format("--exact needs a quick solver, and {} has none", loaded.spec));
  }
  if (agent) {
    check_takes_weights({runtime}, loaded, *agent);
  }
  std::ignore = fit.settings(loaded, 1);
}

LabelSettings FitConfig::labels_for(LogReader& reader, std::span<const LoggedRun> runs) const {
  const bool is_auto = method == Method::kAuto;
  const auto has_scores = [&](const LoggedRun& logged) { return reader.has_scores(logged); };
  const bool is_td =
      method == Method::kTd || (is_auto && (lambda || std::ranges::any_of(runs, has_scores)));
  return {.lambda = is_td ? std::optional(lambda.value_or(kDefaultLambda)) : std::nullopt,
          .scores = scores.value_or(is_auto ? 1 : 0),
          .margins = margins || is_auto,
          .exact = exact || is_auto};
}

FitResult fit_weights(const FitConfig& config, const Runtime& runtime) {
  config.check();
  const LoadedGame game = runtime.registry.load_game(config.game);
  const WeightsFile out(game, config.out, {config.log});
  config.check_for(game, runtime);
  return Fitter(config, runtime, game, out).run();
}

}  // namespace ludolab
