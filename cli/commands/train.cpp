#include <filesystem>

#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/cli/cores.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/job.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/output_file.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/cli/sprt_args.hpp"
#include "ludolab/cli/training.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {
namespace {

constexpr int kUsualRounds = 5;
constexpr int kMostRounds = 100'000;

Json round_json(const TrainingRound& round, std::size_t number) {
  return {{"round", number},
          {"elo", round.rating.elo},
          {"elo_error", round.rating.error},
          {"accepted", round.accepted()},
          {"verdict", name_of(round.verdict)},
          {"llr", round.llr},
          {"games", round.games},
          {"test_games", round.test_games},
          {"test_run", round.test_run}};
}

std::string round_text(const TrainingRound& round, std::size_t number) {
  const auto [elo, error] = rating_cells(round.rating, false);
  const char* const refusal =
      round.verdict == Sprt::Verdict::kH0 ? "rejected" : "undecided, so not promoted";
  return fmt::format("Round {}: {} {} Elo in {}, LLR {:.2f}: {}\n", number, elo, error,
                     count_of(round.test_games, "test game"), round.llr,
                     round.accepted() ? "promoted" : refusal);
}

Weights uncalibrated(Weights weights) {
  weights.calibration = {};
  return weights;
}

/// The file of the best weights so far, which nobody else may change meanwhile.
class IncumbentFile {
 public:
  IncumbentFile(const LoadedGame& game, const std::string& path, const std::string& log)
      : game_(game), file_(game, path, {log}), held_(file_.read()) {}

  [[nodiscard]] const std::string& path() const { return file_.path(); }
  [[nodiscard]] const std::optional<Weights>& held() const { return held_; }
  [[nodiscard]] bool plays_as(const Weights& weights) const {
    return held_ && held_->values == weights.values;
  }

  void check_unchanged() const {
    const WeightsFormat format = game_.weights_format();
    if (const auto now = file_.read();
        now && (!held_ || format.fingerprint(*now) != format.fingerprint(*held_))) {
      throw std::runtime_error(
          fmt::format("{} has changed during the training, and is left as it is", quote(path())));
    }
  }

  void write(const Weights& weights) {
    check_unchanged();
    file_.write(weights);
    held_ = weights;
  }

 private:
  const LoadedGame& game_;
  WeightsFile file_;
  std::optional<Weights> held_;
};

struct Train {
  std::string game;
  std::string out;
  std::string log = kDefaultLog;
  std::optional<int> rounds;
  std::optional<Seconds> time;
  TrainingPlan plan;
  std::optional<int> opening_plies;
  SprtArgs sprt{.bounds = "0,30"};
  std::optional<std::uint64_t> seed;
  bool restart = false;
  int threads = available_cores();

  Flags flags() {
    const auto usually = [](std::string_view help, const auto& value) {
      return fmt::format("{} (default: {})", help, value);
    };
    return joined(
        {{game_flag(game),
          required(text_flag("--out", "FILE", out,
                             "the best weights so far; any that it has are the first incumbent")),
          number_flag(
              "--rounds", {1, kMostRounds}, rounds,
              fmt::format("in all (default: {}, or as many as --time allows)", kUsualRounds)),
          time_flag("--time", time, "stop after this long, as in 10min"),
          text_flag("--agent", "AGENT", plan.agent, usually("plays all games", plan.agent)),
          number_flag("--games", {10, kMostGames}, plan.games,
                      usually("of self-play in a round", plan.games)),
          explore_flag(plan.explore), opening_plies_flag(opening_plies),
          number_flag("--window", {1, 100}, plan.window,
                      usually("rounds that a fit learns from", plan.window)),
          real_flag("--lambda", {0, 1}, plan.labels.lambda,
                    usually("how far back a result reaches", *plan.labels.lambda)),
          real_flag(
              "--scores", {0, 1}, plan.labels.scores,
              usually("the share of search scores, beside the evaluation", plan.labels.scores))},
         plan.fitting.flags(),
         {text_flag("--sprt", "ELO0,ELO1", sprt.bounds,
                    usually("only the second promotes a candidate", *sprt.bounds)),
          number_flag("--test-games", {2, kMostGames}, plan.test_games,
                      usually("after which an undecided test rejects", plan.test_games))},
         sprt.flags(),
         {log_flag(log), restart_flag(restart), seed_flag(seed),
          threads_flag(threads, "(default: all cores)")}});
  }

  void check_flags() const {
    plan.fitting.check_flags();
    std::ignore = sprt.test();
  }

  /// Finds every mistake before the log is touched.
  void check(const Context& context, const LoadedGame& loaded, const IncumbentFile& file) const {
    check_takes_weights(context, loaded, plan.agent);
    std::ignore = plan.fitting.settings(loaded, threads);
    if (file.held()) {
      plan.fitting.check_shape(loaded, *file.held(), file.path());
    }
    const Player player = make_job_player(context, loaded, plan.agent);
    const Batch checked(*loaded.rules, {&player, 1}, {.opening_plies = plan.opening_plies});
    warn_about_players(context, {&player, 1}, threads);
  }

  [[nodiscard]] BatchSettings trial_settings(std::uint64_t trial_seed) const {
    return {.games = std::min(plan.test_games, kUsualTestGames),
            .seed = trial_seed,
            .opening_plies = plan.opening_plies,
            .threads = threads};
  }

  /// Chooses between the weights in `--out` and the `given` ones, and with that whether the log's
  /// job goes on. Returns them, and their name.
  std::pair<Weights, std::string> first_incumbent(const Context& context, const LoadedGame& loaded,
                                                  const Weights& given, IncumbentFile& file,
                                                  Job& job, const std::stop_token& stop) const {
    const auto is_the_jobs = [&](const Weights& weights) {
      const WeightsFormat format = loaded.weights_format();
      return job.has_had(format.fingerprint(weights)) ||
             job.has_had(format.fingerprint(uncalibrated(weights)));
    };
    const std::string init =
        loaded.weights_name(plan.fitting.init.value_or(std::string(kUntunedWeights)));
    if (!file.held()) {
      job.go_on_if(context.resumed != nullptr || is_the_jobs(given));
      return {given, init};
    }
    const Weights held = *file.held();
    if (plan.fitting.init && context.resumed == nullptr && !file.plays_as(given) &&
        !(is_the_jobs(given) && is_the_jobs(held))) {
      const MatchResult result =
          WeightsTrial(context, loaded, trial_settings(seed.value_or(0)), stop)
              .match(plan.agent, given, held);
      context.err << fmt::format("--init {} against {}: {}\n", quote(init), quote(file.path()),
                                 result.text());
      if (result.is_clearly_won()) {
        file.write(given);
        job.go_on_if(is_the_jobs(given));
        return {given, init};
      }
    }
    job.go_on_if(is_the_jobs(held));
    return {held, file.path()};
  }

  /// Leaves the winner in the file. Gives nothing if it is interrupted.
  std::optional<MatchResult> finish(Training& training, const Weights& initial,
                                    const WeightsTrial& trial, IncumbentFile& file,
                                    const std::stop_token& stop) const {
    file.check_unchanged();
    if (training.incumbent().values == initial.values) {
      return MatchResult();
    }
    const Weights trained = file.plays_as(training.incumbent())
                                ? *file.held()
                                : trial.calibrated(plan.agent, training.incumbent());
    const Weights earlier = training.weights_to_beat(initial);
    const auto result = training.final_match(trained, earlier, stop);
    if (const Weights& winner = result && result->is_lost() ? earlier : trained;
        !file.plays_as(winner)) {
      file.write(winner);
    }
    return result;
  }

  static std::string ending_text(const std::optional<MatchResult>& result,
                                 const std::string& path) {
    if (!result) {
      return "";
    }
    if (result->games == 0) {
      return fmt::format(
          "No candidate was promoted, so {} has the first incumbent; try more --games or "
          "--test-games\n",
          quote(path));
    }
    return fmt::format("Against the weights that it began with: {}\n{} {}\n", result->text(),
                       result->is_lost() ? "Those won, and stay in" : "The weights are in",
                       quote(path));
  }

  void run(const Context& context) {
    const LoadedGame loaded = context.registry.load_game(game_source(context, game));
    const WeightsFormat format = loaded.weights_format();
    plan.sprt = *sprt.test();
    plan.opening_plies = opening_plies.value_or(loaded.presets.opening_plies);
    // A resumed job has its first weights in the log.
    const Weights given =
        context.resumed != nullptr ? format.untuned() : plan.fitting.initial_weights(loaded);
    IncumbentFile file(loaded, output_path(context, out), log);
    check(context, loaded, file);

    const GracefulStop stop(time);
    Job job(context, log,
            fmt::format("train {} {} {}", loaded.full_spec,
                        std::filesystem::path(out).lexically_normal().string(), plan.identity()),
            seed, restart);
    const auto [first, name] =
        first_incumbent(context, loaded, given, file, job, stop.interrupt_token());

    Training training(context, loaded, plan, first, job, log, threads);
    const Weights initial = training.incumbent();
    const std::string origin = initial.values == first.values
                                   ? quote(name)
                                   : fmt::format("that of run {}", job.runs().front().id);
    if (!file.held()) {
      file.write(initial);
    }
    const Player player = make_player_with(context.registry, loaded, plan.agent, initial, "");
    std::ostream& rounds_out = context.json ? context.err : context.out;
    rounds_out << fmt::format("The first incumbent is {}, and plays as {}\n", origin,
                              played_as(context.registry, player))
               << std::flush;

    const WeightsTrial trial(context, loaded, trial_settings(job.seed()), stop.interrupt_token());
    Json list = Json::array();
    const int wanted = rounds.value_or(time ? kMostRounds : kUsualRounds);
    for (int done = 0; done < wanted || job.run_of(2 * done + 1) != nullptr; ++done) {
      const auto round = training.next_round(stop.token());
      if (!round) {
        break;
      }
      list.push_back(round_json(*round, list.size() + 1));
      rounds_out << round_text(*round, list.size()) << std::flush;
      if (round->accepted() && round->is_new) {
        file.write(trial.calibrated(plan.agent, training.incumbent()));
      }
    }
    const auto result = stop.interrupted()
                            ? std::nullopt
                            : finish(training, initial, trial, file, stop.interrupt_token());

    if (context.json) {
      Json whole = {{"game", loaded.spec},
                    {"seed", job.seed()},
                    {"agent", player.spec},
                    {"rounds", list},
                    {"initial_weights_hash", player.weights_hash},
                    {"weights_hash", format.fingerprint(*file.held())},
                    {"out", file.path()}};
      whole.update(match_json(result, result && result->games > 0 && !result->is_lost()));
      print_json(context.out, whole);
    } else {
      if (!file.plays_as(initial)) {
        context.out << '\n'
                    << weights_table(loaded.features->weight_layout(), initial.values,
                                     file.held()->values)
                    << '\n';
      }
      context.out << ending_text(result, file.path());
    }
    if (stop.interrupted()) {
      throw Interrupted("interrupted; the same command goes on from there");
    }
  }
};

}  // namespace

Command train_command() {
  return make_command<Train>("train", "Learn weights by self-play, and test each step",
                             "train othello --out trained.toml --rounds 1 --games 100 "
                             "--test-games 40 --agent greedy");
}

}  // namespace ludolab::cli
