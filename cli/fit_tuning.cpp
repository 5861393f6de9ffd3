#include "ludolab/cli/fit_tuning.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/fit_runs.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/eval/fit/scored_positions.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/fit/dataset.hpp"

namespace ludolab::cli {
namespace {

constexpr double kUsualLambda = 0.7;
constexpr std::string_view kUsualTestAgent = "auto:nodes=1000";

std::vector<std::int64_t> ids_of(std::span<const LoggedRun> runs) {
  std::vector<std::int64_t> ids(runs.size());
  std::ranges::transform(runs, ids.begin(), &LoggedRun::id);
  return ids;
}

std::string runs_text(std::span<const std::int64_t> ids, const LogReader& log) {
  return fmt::format("run{} {} of {}", ids.size() > 1 ? "s" : "", fmt::join(ids, ", "), log.name());
}

/// Weights that were fitted, and to what.
struct FittedWeights {
  Weights weights;
  std::vector<std::int64_t> runs;
  std::string method;
  std::int64_t fitted_games = 0;
  std::int64_t held_out_games = 0;
  std::int64_t skipped_games = 0;
  std::size_t positions = 0;
  int steps = 0;
  double loss_before = 0;
  double loss_after = 0;
};

/// Fits candidates, and has matches choose among them.
class Tuner {
 public:
  Tuner(const Context& context, const LoadedGame& game, const TuneArgs& args,
        const FitTuning& flags)
      : context_(context),
        game_(game),
        args_(args),
        flags_(flags),
        start_(flags.fitting.initial_weights(game)),
        settings_(flags.fitting.settings(game, args.threads)),
        log_(args.log),
        runs_(runs_to_fit(context.registry, log_, game, flags.run_id)),
        trial_(context, game,
               {.games = args.test_games.value_or(kUsualTestGames),
                .seed = args.seed.value_or(0),
                .opening_plies = args.opening_plies.value_or(game.presets.opening_plies),
                .threads = args.threads},
               stop_.token()) {
    settings_.most_steps = flags.steps;
    settings_.stop = stop_.token();
  }

  void run(const WeightsFile& out) {
    const GradedRuns graded = grade_runs(context_.registry, log_, game_, runs_, trial_);
    agent_ =
        args_.agent.value_or(graded.agent.empty() ? std::string(kUsualTestAgent) : graded.agent);
    const std::vector<LoggedRun>& runs = fit_to_the_best_of(graded.choices);
    if (trial_.most_games() > 0) {
      result_ = trial_.match(agent_, best_->weights, start_);
    }
    if (result_ && !result_->is_clearly_won() && args_.method == "auto") {
      try_the_results_alone(runs);
    }
    print(out, write(out));
  }

 private:
  [[nodiscard]] LabelSettings labels_for(std::span<const LoggedRun> runs) {
    LabelSettings labels = flags_.labels;
    const bool is_auto = args_.method == "auto";
    if (args_.method == "td" ||
        (is_auto && (labels.lambda || std::ranges::any_of(runs, [&](const LoggedRun& run) {
                       return log_.has_scores(run);
                     })))) {
      labels.lambda = labels.lambda.value_or(kUsualLambda);
    }
    labels.scores = flags_.scores.value_or(is_auto ? 1 : 0);
    labels.margins = labels.margins || is_auto;
    labels.exact = labels.exact || is_auto;
    return labels;
  }

  FittedWeights fit(std::span<const LoggedRun> runs, const LabelSettings& labels,
                    const std::vector<double>& start) {
    // TD(λ)'s targets move with the weights, so they are found again a few times.
    constexpr int kSweeps = 3;
    const WeightLayout layout = game_.features->weight_layout();
    FittedWeights fitted{
        {.game = game_.spec, .values = start}, ids_of(runs), labels.lambda ? "td" : "logistic"};
    context_.err << "Reading " << runs_text(fitted.runs, log_) << '\n';
    std::vector<std::size_t> constant;
    for (int sweep = labels.lambda && labels.scores < 1 ? 0 : kSweeps - 1; sweep < kSweeps;
         ++sweep) {
      const TrainingData data =
          load_training_data(log_, runs,
                             {*game_.rules, *game_.features, game_.oracle, labels,
                              fitted.weights.values, kHoldOutOneIn, args_.threads});
      TrainingSets seen;
      TrainingSets held_out;
      add_sets(seen, data.fitted);
      add_sets(held_out, data.held_out);
      const Fit found = fit_logistic(layout, seen, held_out, start, settings_);
      if (stop_.requested()) {
        throw Interrupted("interrupted; no weights were written");
      }
      constant = found.constant;
      fitted.weights.values = game_.weights_format().rounded(found.weights, start);
      fitted.fitted_games = data.fitted_games;
      fitted.held_out_games = data.held_out_games;
      fitted.skipped_games = data.skipped_games;
      fitted.positions = count_positions(seen) + count_positions(held_out);
      fitted.steps = found.steps;
      fitted.loss_before = mean_loss(layout, held_out, start, args_.threads);
      fitted.loss_after = mean_loss(layout, held_out, fitted.weights.values, args_.threads);
    }
    for (const std::size_t index : constant) {
      context_.err << fmt::format("{} never differs between the seats, and keeps its weight\n",
                                  game_.features->declared()[index].name);
    }
    fitted.weights.origin = fmt::format("{} on {} games in {}, from weights {}, by ludolab {}",
                                        labels.lambda ? "TD(λ)" : "logistic regression",
                                        fitted.fitted_games, runs_text(fitted.runs, log_),
                                        game_.weights_format().fingerprint(start_), version());
    return fitted;
  }

  /// Poorer games are learnt from only if that gives a clearly stronger player. Returns the choice.
  const std::vector<LoggedRun>& fit_to_the_best_of(
      const std::vector<std::vector<LoggedRun>>& choices) {
    const std::vector<LoggedRun>* chosen = &choices.back();
    for (const std::vector<LoggedRun>& runs : choices) {
      if (best_ && trial_.most_games() == 0) {
        break;
      }
      std::optional<FittedWeights> candidate;
      try {
        candidate = fit(runs, labels_for(runs), flags_.fitting.shaped(game_, start_));
      } catch (const TooFewGames&) {
        if (!best_ && &runs == &choices.back()) {
          throw;
        }
        continue;
      }
      bool is_better = true;
      if (best_) {
        const MatchResult result = trial_.match(agent_, candidate->weights, best_->weights);
        is_better = result.is_clearly_won();
        context_.err << fmt::format("With the poorer games: {}, so they are {}\n", result.text(),
                                    is_better ? "used" : "left out");
      }
      if (is_better) {
        best_ = std::move(candidate);
        chosen = &runs;
      }
    }
    return *chosen;
  }

  /// Tables and search scores mislead some agents, such as those with model=race.
  void try_the_results_alone(std::span<const LoggedRun> runs) {
    if (flags_.scores || flags_.labels.lambda ||
        (flags_.fitting.plain && best_->method == "logistic")) {
      return;
    }
    context_.err << fmt::format("That fit scores {}; trying a fit to the results alone\n",
                                result_->text());
    FittedWeights candidate = fit(runs, {}, start_.values);
    if (const MatchResult result = trial_.match(agent_, candidate.weights, start_);
        result.rating.elo > result_->rating.elo) {
      best_ = std::move(candidate);
      result_ = result;
    }
  }

  /// Returns what has become of the file, in words.
  [[nodiscard]] std::string write(const WeightsFile& out) {
    if (!result_) {
      out.write(best_->weights);
      return "Wrote " + quote(out.path());
    }
    if (!result_->is_lost()) {
      is_accepted_ = trial_.offer(agent_, best_->weights, start_, out);
      return is_accepted_
                 ? "Wrote " + quote(out.path())
                 : fmt::format("{} has stronger weights, and is left as it was", quote(out.path()));
    }
    if (out.read()) {
      return fmt::format("The starting weights won, so {} is left as it was", quote(out.path()));
    }
    out.write(start_);
    return fmt::format("The starting weights won, so {} has those", quote(out.path()));
  }

  void print(const WeightsFile& out, const std::string& ending) const {
    const FittedWeights& fitted = *best_;
    const std::string start =
        game_.weights_name(flags_.fitting.init.value_or(std::string(kUntunedWeights)));
    PlayerRecord tester = make_player_with(context_.registry, game_, agent_, start_, "");
    Spec spec = Spec::parse(tester.spec);
    spec.set({"weights", start});
    tester.spec = spec.text();
    if (context_.json) {
      Json result = {{"game", game_.spec},
                     {"runs", fitted.runs},
                     {"method", fitted.method},
                     {"games", fitted.fitted_games + fitted.held_out_games},
                     {"held_out_games", fitted.held_out_games},
                     {"skipped_games", fitted.skipped_games},
                     {"positions", fitted.positions},
                     {"steps", fitted.steps},
                     {"loss_before", fitted.loss_before},
                     {"loss_after", fitted.loss_after},
                     {"init", start},
                     {"agent", result_ ? Json(tester.spec) : Json()},
                     {"out", out.path()}};
      result.update(match_json(result_, is_accepted_));
      return print_json(context_.out, result);
    }
    context_.out << fmt::format(
        "{} positions from {}: {} games fitted, {} held out, {} repeated or unfinished\n\n{}\n"
        "Loss on the held-out games: {:.4f} before, {:.4f} after\n{}{}\n",
        fitted.positions, runs_text(fitted.runs, log_), fitted.fitted_games, fitted.held_out_games,
        fitted.skipped_games,
        weights_table(game_.features->weight_layout(), start_.values, fitted.weights.values),
        fitted.loss_before, fitted.loss_after,
        result_
            ? fmt::format("Against {}: {}\n", played_as(context_.registry, tester), result_->text())
            : "",
        ending);
    if (!flags_.fitting.init && !game_.presets.default_weights.empty()) {
      context_.out
          << "To improve on the shipped weights rather than the untuned, give --init default\n";
    }
  }

  const Context& context_;
  const LoadedGame& game_;
  const TuneArgs& args_;
  const FitTuning& flags_;
  Weights start_;
  FitSettings settings_;
  LogReader log_;
  std::vector<LoggedRun> runs_;
  GracefulStop stop_;
  WeightsTrial trial_;
  std::string agent_;
  std::optional<FittedWeights> best_;
  std::optional<MatchResult> result_;  ///< of the best against the start
  bool is_accepted_ = false;
};

}  // namespace

Flags FitTuning::flags() {
  return joined(
      {{run_flag(
           run_id,
           "a run of any kind to fit to (default: the game's self-play, or else its imports)")},
       fitting.flags(),
       {number_flag("--steps", {1, 10'000}, steps,
                    fmt::format("the most passes that fit the tables (default: {})", steps)),
        real_flag("--scores", {0, 1}, scores,
                  "the share of the agents' scores in the targets (default: 1 for auto, else 0)"),
        real_flag("--lambda", {0, 1}, labels.lambda,
                  fmt::format("for auto and td: how far back a result reaches (default: {})",
                              kUsualLambda)),
        switch_flag("--margins", labels.margins, "count a clear win for more than a close one"),
        switch_flag("--exact", labels.exact, "label endgames by the solver, where it is quick")}});
}

void FitTuning::fit(const Context& context, const LoadedGame& game, const TuneArgs& args,
                    const WeightsFile& out) const {
  if (labels.margins && !game.oracle.final_lead) {
    throw InputError(fmt::format("--margins needs a final score, and {} has none", game.spec));
  }
  if (labels.exact && !game.oracle.solved_lead) {
    throw InputError(fmt::format("--exact needs a quick solver, and {} has none", game.spec));
  }
  if (args.agent) {
    check_takes_weights(context, game, *args.agent);
  }
  Tuner(context, game, args, *this).run(out);
}

void FitTuning::calibrate(const Context& context, const LoadedGame& game, const TuneArgs& args,
                          const WeightsFile& out) const {
  constexpr std::int64_t kFewestGames = 10;
  Weights weights = fitting.initial_weights(game);
  if (const auto held = out.read(); held && held->values != weights.values) {
    throw InputError(
        fmt::format("--out {} has other weights than --init; to calibrate those, name them in both",
                    quote(out.path())));
  }
  LogReader log(args.log);
  std::vector<LoggedRun> runs = runs_to_fit(context.registry, log, game, run_id);
  std::erase_if(runs, [&](const LoggedRun& run) {
    return !std::ranges::all_of(run.players, [&](const PlayerRecord& player) {
      return player.weights_text &&
             game.weights_format().parse(*player.weights_text, player.name).values ==
                 weights.values;
    });
  });
  ScoredPositions positions(*game.rules, *game.features);
  for (const LoggedRun& run : runs) {
    const std::vector<Calibration> calibrations = run.calibrations();
    log.for_each_game(run, [&](const GameRecord& record) { positions.add(record, calibrations); });
  }
  if (positions.games() < kFewestGames) {
    throw InputError(
        fmt::format("calibration needs at least {} games of self-play with the weights of --init, "
                    "and {} has {}",
                    kFewestGames, run_id ? fmt::format("run {}", *run_id) : "log " + log.name(),
                    positions.games()));
  }
  const double before = positions.error_with(weights.calibration);
  weights.calibration = positions.fit();
  const double after = positions.error_with(weights.calibration);
  out.write(weights);
  if (context.json) {
    return print_json(context.out, {{"game", game.spec},
                                    {"runs", ids_of(runs)},
                                    {"games", positions.games()},
                                    {"gap_before", before},
                                    {"gap_after", after},
                                    {"out", out.path()}});
  }
  context.out << fmt::format(
      "The mean gap between score and result in {} of {}: {:.3f} before, {:.3f} after\nWrote {}\n",
      count_of(positions.games(), "game"), runs_text(ids_of(runs), log), before, after,
      quote(out.path()));
}

}  // namespace ludolab::cli
