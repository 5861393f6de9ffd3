#include "ludolab/workflows/fit/ablation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/fit/run_selection.hpp"

namespace ludolab {
namespace {

/// The rows of the weights that one refit leaves out.
struct FeatureGroup {
  std::string name;
  std::vector<std::size_t> rows;
};

std::vector<std::size_t> rows_to_ablate(const LoadedGame& game, std::string_view name, bool plain) {
  const WeightLayout layout = game.features->weight_layout();
  std::vector<std::string> parts = {std::string(name)};
  if (name == AblationConfig::kAllTables && !layout.tables.empty()) {
    parts = names_of(layout.tables);
  }
  std::vector<std::size_t> rows;
  for (const std::string& part : parts) {
    std::ranges::copy(game.weights_format().rows_of(part), std::back_inserter(rows));
  }
  if (plain && rows.back() >= layout.named.size()) {
    throw InputError(fmt::format("--plain fits no tables, so {} cannot be left out", quote(name)));
  }
  return rows;
}

std::vector<FeatureGroup> groups_to_ablate(const LoadedGame& game, const AblationConfig& config) {
  const WeightLayout layout = game.features->weight_layout();
  const bool plain = config.fit.fit.plain;
  std::vector<std::string> names;
  for (const std::string& list : config.without) {
    for (const std::string_view name : split(list, ',')) {
      names.emplace_back(name);
    }
  }
  if (names.empty()) {
    names = names_of(layout.named);
    if (!plain) {
      std::ranges::copy(names_of(layout.tables), std::back_inserter(names));
    }
    if (!plain && layout.tables.size() > 1) {
      names.emplace_back(AblationConfig::kAllTables);
    }
  }
  std::vector<FeatureGroup> groups;
  for (const std::string& name : names) {
    if (std::ranges::count(groups, name, &FeatureGroup::name) > 0) {
      throw InputError(fmt::format("--without has {} twice", quote(name)));
    }
    groups.push_back({name});
    for (const std::string_view part : split(name, '+')) {
      std::ranges::copy(rows_to_ablate(game, part, plain), std::back_inserter(groups.back().rows));
    }
  }
  return groups;
}

std::vector<double> ablation_start(const LoadedGame& game, const FitOptions& options) {
  const std::string name =
      game.linear_weights_name(options.init.value_or(std::string(kUntunedWeights)));
  const Weights weights = game.weights(name);
  if (weights.network) {
    throw InputError(
        fmt::format("--ablate is for linear weights, and {} is a network", quote(name)));
  }
  options.check_shape(game, weights, name);
  return options.plain ? weights.values : game.features->weight_layout().full(weights.values);
}

/// Refits without a group of features, and compares that with the full fit. All fits have the same
/// positions, targets and held-out games, and all matches the same openings.
class Ablator {
 public:
  Ablator(const FitConfig& config, const Runtime& runtime, const LoadedGame& game)
      : config_(config),
        runtime_(runtime),
        game_(game),
        layout_(game.features->weight_layout()),
        start_(ablation_start(game, config.fit)),
        matches_{.games = config.test_games,
                 // A stream of its own keeps the openings of the fitted games from coming again.
                 .seed = stream_seed(config.seed.value_or(0), Stream::kStep, 0),
                 .opening_plies = config.opening_plies.value_or(game.presets.opening_plies),
                 .threads = threads_or_all_cores(config.threads)} {}

  AblationResult run(std::span<const FeatureGroup> groups) {
    AblationResult result = fit_in_full();
    try {
      for (int number = 1; const FeatureGroup& group : groups) {
        if (has_effect(group)) {
          runtime_.say(fmt::format("Without {} ({} of {})", group.name, number, groups.size()));
          result.ablations.push_back(ablate(group, result.agent));
        } else {
          result.unused.push_back(group.name);
        }
        ++number;
      }
    } catch (const Interrupted&) {
      result.stopped = true;
    }
    std::ranges::stable_sort(result.ablations, std::greater(),
                             [](const Ablation& ablation) { return ablation.loss.mean; });
    return result;
  }

 private:
  AblationResult fit_in_full() {
    LogReader log(config_.log);
    const GradedRuns graded = grade_runs(runtime_.registry, log, game_,
                                         runs_to_fit(runtime_.registry, log, game_, config_.run),
                                         TestMatches(runtime_, game_, matches_));
    const std::vector<LoggedRun>& runs = graded.choices.front();
    const LabelSettings labels = config_.labels_for(log, runs);
    runtime_.say("Reading " + runs_text(runs, log));
    full_.weights = start_;
    for (int sweeps = sweeps_for(labels); sweeps > 0; --sweeps) {
      data_ = load_training_data(log, runs,
                                 {*game_.rules, *game_.features, game_.oracle, labels,
                                  std::make_shared<const Weights>(Weights{.values = full_.weights}),
                                  false, kHoldOutOneIn, matches_.threads, runtime_.stop});
      full_ = fit_without({});
    }
    return {.game = game_.spec,
            .runs = ids_of(runs),
            .source = runs_text(runs, log),
            .is_td = labels.lambda.has_value(),
            .fitted_games = data_.fitted_games,
            .held_out_games = data_.held_out_games,
            .loss = mean_loss(layout_, held_out(), full_.weights, matches_.threads),
            .agent = matches_.games > 0 ? config_.agent.value_or(graded.agent_or_default()) : ""};
  }

  [[nodiscard]] TrainingSets held_out() const {
    return shards_of({&data_, 1}, &TrainingData::held_out, &Shards::features);
  }

  /// Returns the fit with these rows held at 0, rounded as a file would have it.
  [[nodiscard]] Fit fit_without(std::span<const std::size_t> rows) const {
    FitSettings settings = config_.fit.settings(game_, matches_.threads);
    settings.most_steps = config_.steps;
    settings.stop = runtime_.stop;
    std::vector<double> start = start_;
    const auto phases = static_cast<std::size_t>(layout_.phases_of(start));
    for (const std::size_t row : rows) {
      std::ranges::fill(std::span(start).subspan(row * phases, phases), 0);
      settings.frozen.push_back(row);
    }
    Fit fit =
        fit_logistic(layout_, shards_of({&data_, 1}, &TrainingData::fitted, &Shards::features),
                     held_out(), start, settings);
    throw_if_stopped();
    fit.weights = game_.weights_format().rounded(std::move(fit.weights), start);
    return fit;
  }

  [[nodiscard]] bool has_effect(const FeatureGroup& group) const {
    const auto phases = static_cast<std::size_t>(layout_.phases_of(full_.weights));
    return std::ranges::any_of(group.rows, [&](std::size_t row) {
      return std::ranges::count(full_.constant, row) == 0 &&
             std::ranges::any_of(std::span(full_.weights).subspan(row * phases, phases),
                                 [](double weight) { return weight != 0; });
    });
  }

  [[nodiscard]] Ablation ablate(const FeatureGroup& group, const std::string& agent) const {
    const Fit refit = fit_without(group.rows);
    return {group.name, loss_change(layout_, held_out(), full_.weights, refit.weights),
            matches_.games > 0 ? std::optional(match(agent, refit.weights)) : std::nullopt};
  }

  [[nodiscard]] TestResult match(const std::string& agent, const std::vector<double>& refit) const {
    const auto player = [&](const std::vector<double>& values, const std::string& name) {
      return make_player_with(runtime_.registry, game_, agent, {game_.spec, name, values}, name);
    };
    return TestMatches(runtime_, game_, matches_)
        .full_match(player(refit, "refit"), player(full_.weights, "full"));
  }

  void throw_if_stopped() const {
    if (runtime_.stop.stop_requested()) {
      throw Interrupted("interrupted");
    }
  }

  const FitConfig& config_;
  const Runtime& runtime_;
  const LoadedGame& game_;
  WeightLayout layout_;
  std::vector<double> start_;
  BatchSettings matches_;
  TrainingData data_;
  Fit full_;
};

}  // namespace

bool Ablation::is_unexplained() const {
  // This is a change of about 0.01 in the log-odds of each position.
  constexpr double kNegligibleLoss = 1e-5;
  return test && std::abs(test->rating.elo) > test->rating.error &&
         (test->is_lost() ? loss.mean : -loss.mean) <
             std::max(kZ95 * loss.standard_error, kNegligibleLoss);
}

void AblationConfig::check() const {
  if (!fit.out.empty()) {
    throw InputError("--out is not for --ablate, which writes no weights");
  }
  if (fit.bootstrap) {
    throw InputError("--bootstrap is not for --ablate");
  }
  if (fit.fit.units || fit.fit.epochs) {
    throw InputError(fmt::format("{} is not for --ablate, which fits linear weights",
                                 fit.fit.units ? "--units" : "--epochs"));
  }
  fit.check();
}

AblationResult ablate_features(const AblationConfig& config, const Runtime& runtime) {
  config.check();
  const LoadedGame game = runtime.registry.load_game(config.fit.game);
  config.fit.check_for(game, runtime);
  const std::vector<FeatureGroup> groups = groups_to_ablate(game, config);
  return Ablator(config.fit, runtime, game).run(groups);
}

}  // namespace ludolab
