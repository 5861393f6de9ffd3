#include "ludolab/workflows/train/train.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "ludolab/selfplay/batch.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/match/entrants.hpp"
#include "ludolab/workflows/train/incumbent_file.hpp"
#include "ludolab/workflows/train/rounds.hpp"
#include "ludolab/workflows/train/time_limit.hpp"

namespace ludolab {
namespace {

void check_settings(const TrainConfig& config) {
  check_common_settings(config);
  setting::kRounds.check(config.rounds);
  setting::kRoundGames.check(config.games);
  setting::kRoundTestGames.check(config.test_games);
  setting::kExplore.check(config.explore);
  setting::kWindow.check(config.window);
  setting::kLambda.check(config.lambda);
  setting::kScores.check(config.scores);
  check_sprt(config.sprt);
  if (config.time) {
    setting::kTime.check(config.time->count());
  }
}

std::string round_text(const TrainingRound& round, std::size_t number) {
  const char* const refusal =
      round.verdict == Sprt::Verdict::kH0 ? "rejected" : "undecided, so not promoted";
  return fmt::format("Round {}: {}, LLR {:.2f}: {}", number, round.test.text("test game"),
                     round.llr, round.accepted() ? "promoted" : refusal);
}

/// Chooses the first incumbent, runs the rounds, and keeps the best weights in the file.
class Trainer {
 public:
  Trainer(const TrainConfig& config, const JobContext& context)
      : config_(config),
        context_(context),
        runtime_(context.runtime),
        game_(runtime_.registry.load_game(context.game_source(config.game))),
        settings_{.opening_plies = config.opening_plies.value_or(game_.presets.opening_plies),
                  .threads = threads_or_all_cores(config.threads)},
        file_(game_, context.output_path(config.out), config.log),
        // A resumed job has its first weights in the log.
        given_(context.resumed != nullptr ? game_.weights_format().untuned()
                                          : config.fit.initial_weights(game_, file_.file())) {}

  TrainResult run() {
    check_inputs();
    const TimeLimit limit(runtime_.stop, config_.time);
    Job job(context_, JobSettings::of(config_, JobStep::kTrain, identity()));
    const auto [first, name] = first_incumbent(job);
    TrainingRounds rounds(config_, runtime_, game_, settings_, file_.file(), first, job);
    TrainResult result{
        .game = game_, .seed = job.seed(), .initial = rounds.incumbent(), .out = file_.path()};
    if (!file_.held()) {
      file_.write(result.initial);
    }
    result.initial_player =
        make_player_with(runtime_.registry, game_, config_.final_agent(), result.initial, "");
    runtime_.report(ProgressEvent::Kind::kResult,
                    fmt::format("The first incumbent is {}, and plays as {}",
                                result.initial.plays_as(first)
                                    ? quote(name)
                                    : fmt::format("that of run {}", job.runs().front().id),
                                played_as(runtime_.registry, result.initial_player)));

    result.rounds = play_rounds(rounds, job, limit.token());
    if (!runtime_.stop.stop_requested()) {
      result.final_match = finish(rounds, result.initial, job);
    }
    result.weights = *file_.held();
    result.stopped = runtime_.stop.stop_requested();
    return result;
  }

 private:
  /// Validates the inputs, so that errors show before the log is touched.
  void check_inputs() const {
    check_takes_weights(context_, game_, config_.final_agent());
    std::ignore = config_.fit.settings(game_, settings_.threads);
    if (file_.held()) {
      config_.fit.check_shape(game_, *file_.held(), file_.path());
    }
    const Player player = context_.player(game_, config_.final_agent());
    const Batch checked(*game_.rules, {&player, 1}, settings_);
    warn_about_players(runtime_, {&player, 1}, settings_.threads);
  }

  /// Logs hold the hash of this text, so its form must stay as it is.
  [[nodiscard]] std::string identity() const {
    const FitOptions& fit = config_.fit;
    const Sprt& sprt = config_.sprt;
    std::string text = fmt::format(
        "train {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}", game_.full_spec,
        std::filesystem::path(config_.out).lexically_normal().string(),
        fit.init.value_or(std::string(kUntunedWeights)), config_.final_agent(),
        config_.games.value_or(TrainConfig::kDefaultGames), config_.least_test_games(),
        config_.explore, settings_.opening_plies, config_.window, config_.lambda, config_.scores,
        join(fit.frozen, ","), fit.plain, fit.ridge.value_or(FitSettings().ridge), sprt.elo0,
        sprt.elo1, sprt.alpha, sprt.beta, name_of(sprt.model));
    if (file_.file().is_for_a_network()) {
      text += fmt::format(" {} {} {} {} {}", fit.units.value_or(0), fit.epochs.value_or(0),
                          config_.agent.has_value(), config_.games.has_value(),
                          config_.test_games.has_value());
    }
    return text;
  }

  [[nodiscard]] TestMatches tests(std::uint64_t seed) const {
    BatchSettings settings = settings_;
    settings.games = std::min(config_.least_test_games(), kDefaultTestGames);
    settings.seed = seed;
    return {runtime_, game_, settings};
  }

  /// After a stop the weights stay uncalibrated, so that a promotion still reaches the file.
  [[nodiscard]] Weights calibrated(const Weights& weights, const Job& job) const {
    try {
      return tests(job.seed()).calibrated(config_.final_agent(), weights);
    } catch (const Interrupted&) {
      if (!runtime_.stop.stop_requested()) {
        throw;
      }
      return weights;
    }
  }

  /// Chooses the first incumbent, from the output file or `init`, and so decides whether the logged
  /// job resumes. Returns the weights and their name.
  std::pair<Weights, std::string> first_incumbent(Job& job) {
    const auto is_the_jobs = [&](Weights weights) {
      const ModelFormat format = game_.model_format();
      const std::string calibrated = format.hash(weights);
      weights.calibration = {};
      return job.used_weights(calibrated) || job.used_weights(format.hash(weights));
    };
    const bool is_resumed = context_.resumed != nullptr;
    const std::string init = config_.fit.init_name(game_, file_.file());
    if (!file_.held()) {
      job.continue_if(is_resumed || is_the_jobs(given_));
      return {given_, init};
    }
    const Weights held = *file_.held();
    if (config_.fit.init && !is_resumed && !file_.plays_as(given_) &&
        !(is_the_jobs(given_) && is_the_jobs(held))) {
      const TestResult result =
          tests(config_.seed.value_or(0)).match(config_.final_agent(), given_, held);
      runtime_.say(
          fmt::format("--init {} against {}: {}", quote(init), quote(file_.path()), result.text()));
      if (result.is_clearly_won()) {
        file_.write(given_);
        job.continue_if(is_the_jobs(given_));
        return {given_, init};
      }
    }
    job.continue_if(is_the_jobs(held));
    return {held, file_.path()};
  }

  std::vector<TrainingRound> play_rounds(TrainingRounds& rounds, const Job& job,
                                         const std::stop_token& stop) {
    const int wanted = config_.rounds.value_or(
        config_.time ? static_cast<int>(setting::kRounds.range.max) : TrainConfig::kDefaultRounds);
    std::vector<TrainingRound> played;
    for (int done = 0; done < wanted || job.run_of(2 * done + 1) != nullptr; ++done) {
      const auto round = rounds.next_round(stop);
      if (!round) {
        break;
      }
      played.push_back(*round);
      runtime_.report(ProgressEvent::Kind::kResult, round_text(*round, played.size()));
      if (round->accepted() && round->is_new) {
        // A network learns nearly calibrated scores, and its many rounds would lose much time here.
        file_.write(rounds.incumbent().network ? rounds.incumbent()
                                               : calibrated(rounds.incumbent(), job));
      }
    }
    return played;
  }

  /// Plays the final match, and leaves the winner in the file.
  std::optional<TestResult> finish(TrainingRounds& rounds, const Weights& initial, const Job& job) {
    file_.check_unchanged();
    if (rounds.incumbent().plays_as(initial)) {
      return TestResult();
    }
    const bool is_in_file = file_.plays_as(rounds.incumbent());
    if (is_in_file && file_.held()->calibration.is_identity()) {
      file_.write(calibrated(rounds.incumbent(), job));
    }
    const Weights trained = is_in_file ? *file_.held() : calibrated(rounds.incumbent(), job);
    if (runtime_.stop.stop_requested()) {
      return std::nullopt;
    }
    const Weights earlier = rounds.weights_to_beat(initial);
    const auto result = rounds.final_match(trained, earlier);
    if (const Weights& winner = result && result->is_lost() ? earlier : trained;
        !file_.plays_as(winner)) {
      file_.write(winner);
    }
    return result;
  }

  const TrainConfig& config_;
  const JobContext& context_;
  const Runtime& runtime_;
  LoadedGame game_;
  BatchSettings settings_;
  IncumbentFile file_;
  Weights given_;  ///< the weights that `init` names
};

}  // namespace

TrainResult train(const TrainConfig& config, const Runtime& runtime, const Resumption* resumed) {
  check_settings(config);
  if (resumed == nullptr) {
    config.fit.check(config.out);
  }
  const JobContext context{runtime, resumed};
  return Trainer(config, context).run();
}

}  // namespace ludolab
