#include <filesystem>

#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/job.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/cli/sprt_args.hpp"
#include "ludolab/cli/training.hpp"
#include "ludolab/core/error.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/core/text_file.hpp"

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
  return fmt::format("Round {}: {} {} Elo in {}, LLR {:.2f}: {}\n", number, elo, error,
                     count_of(round.test_games, "test game"), round.llr,
                     round.accepted() ? "promoted" : "rejected");
}

/// The file of the best weights so far. Rounds that are only read from the log never replace
/// weights that somebody else has put there.
class BestWeightsFile {
 public:
  BestWeightsFile(const WeightsFormat& format, std::string path)
      : format_(format), path_(std::move(path)) {
    try {
      held_ = format.fingerprint(format.read(path_));
    } catch (const InputError&) {
      is_ours_ = !std::filesystem::exists(path_);
    }
  }

  void offer(const Weights& incumbent, bool is_new) {
    const std::string fingerprint = format_.fingerprint(incumbent);
    is_ours_ = is_ours_ || is_new || fingerprint == held_;
    if (is_ours_ && fingerprint != held_) {
      write_text_file(path_, format_.text(incumbent));
      held_ = fingerprint;
    }
  }

  [[nodiscard]] bool is_ours() const { return is_ours_; }

 private:
  const WeightsFormat& format_;
  std::string path_;
  std::string held_;
  bool is_ours_ = false;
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
        {{game_flag(game), required(text_flag("--out", "FILE", out, "the best weights so far")),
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

  /// Finds every mistake before the log is touched, and returns the first incumbent.
  Player check(const Context& context, const LoadedGame& loaded, const Weights& initial) const {
    check_writable(out);
    check_not_the_log("--out", out, log);
    if (std::ranges::any_of(Spec::parse(plan.agent).settings, [](const Spec::Setting& setting) {
          return equal_ignoring_case(setting.name, "weights");
        })) {
      throw InputError("training sets the agent's weights; give the first ones with --init");
    }
    if (make_player(context.registry, loaded, plan.agent).weights_hash.empty()) {
      throw InputError(fmt::format("{} has no weights to train", quote(plan.agent)));
    }
    std::ignore = plan.fitting.settings(loaded, threads);
    Player player = make_player_with(context.registry, loaded, plan.agent, initial, plan.agent);
    const Batch checked(*loaded.rules, {&player, 1}, {.opening_plies = plan.opening_plies});
    warn_about_players(context, {&player, 1}, threads);
    return player;
  }

  void run(const Context& context) {
    const LoadedGame loaded = context.registry.load_game(game_source(context, game));
    const WeightsFormat format = loaded.weights_format();
    plan.sprt = *sprt.test();
    plan.opening_plies = opening_plies.value_or(loaded.presets.opening_plies);
    const Weights given = plan.fitting.initial_weights(loaded);
    const Player first = check(context, loaded, given);

    const GracefulStop stop(time);
    Job job(context, log,
            fmt::format("train {} {} {}", loaded.full_spec,
                        std::filesystem::path(out).lexically_normal().string(), plan.identity()),
            {&first, 1}, seed, restart);
    Training training(context, loaded, plan, given, job, log, threads);
    const std::vector<double> initial = training.incumbent().values;
    BestWeightsFile file(format, out);
    file.offer(training.incumbent(), false);
    Json list = Json::array();
    int promoted = 0;
    const int wanted = rounds.value_or(time ? kMostRounds : kUsualRounds);
    for (int done = 0; done < wanted || job.run_of(2 * done + 1) != nullptr; ++done) {
      const auto round = training.next_round(stop.token());
      if (!round) {
        break;
      }
      list.push_back(round_json(*round, list.size() + 1));
      (context.json ? context.err : context.out) << round_text(*round, list.size()) << std::flush;
      promoted += round->accepted() ? 1 : 0;
      file.offer(training.incumbent(), round->accepted() && round->is_new);
    }
    if (!file.is_ours()) {
      warn(context, fmt::format("{} holds something else, and is left as it was", quote(out)));
    }

    if (context.json) {
      print_json(context.out, {{"game", loaded.spec},
                               {"seed", job.seed()},
                               {"rounds", list},
                               {"weights_hash", format.fingerprint(training.incumbent())},
                               {"out", out}});
    } else if (promoted > 0) {
      context.out << fmt::format(
          "\n{}\n{}{}\n",
          weights_table(loaded.features->weight_layout(), initial, training.incumbent().values),
          count_of(promoted, "promotion"),
          file.is_ours() ? "; the weights are in " + quote(out) : "");
    } else {
      context.out << fmt::format(
          "No candidate was promoted{}; try more --games or --test-games\n",
          file.is_ours() ? ", so " + quote(out) + " has the initial weights" : "");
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
