#include "ludolab/workflows/spsa.hpp"

#include <cmath>
#include <filesystem>

#include <fmt/core.h>

#include "ludolab/catalog/tunable_agent.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/workflows/job/job.hpp"
#include "ludolab/workflows/match/entrants.hpp"
#include "ludolab/workflows/match/logged_match.hpp"
#include "ludolab/workflows/match/test_matches.hpp"

namespace ludolab {
namespace {

/// A trial is one SPSA iteration, whose games run in parallel. Their number is fixed, so that the
/// result does not depend on the number of threads.
constexpr std::int64_t kGamesInATrial = 8;

/// Returns the first player's points minus the second's.
double lead_in(const GameRecord& game) {
  double lead = 0;
  for (Seat seat = 0; seat < game.seats(); ++seat) {
    lead += game.outcome().share(seat, game.seats()) * (game.slot.players[seat] == 0 ? 1 : -1);
  }
  return lead;
}

/// Sums a run's results, and makes an SPSA update after each trial.
class TrialCounter {
 public:
  TrialCounter(Spsa& spsa, std::int64_t games) : spsa_(spsa), planned_(games) {}

  void add(const GameRecord& game) {
    lead_ += lead_in(game);
    if (++games_ % kGamesInATrial == 0 || games_ == planned_) {
      spsa_.update(std::exchange(lead_, 0));
    }
  }

  [[nodiscard]] std::int64_t games() const { return games_; }

 private:
  Spsa& spsa_;
  std::int64_t planned_;
  std::int64_t games_ = 0;
  double lead_ = 0;
};

/// Plays one trial. Returns its games, or none if it was stopped before the end.
std::vector<GameRecord> play_trial(const LoadedGame& game, const TunableAgent& agent,
                                   const Spsa& spsa, BatchSettings settings,
                                   const std::stop_token& stop) {
  const std::int64_t first = spsa.trials_done() * kGamesInATrial;
  const std::vector<Player> sides = {agent.player(spsa.side(1), "plus"),
                                     agent.player(spsa.side(-1), "minus")};
  settings.games = std::min(kGamesInATrial, settings.games - first);
  settings.seed = stream_seed(settings.seed, Stream::kStep, spsa.trials_done());
  std::vector<GameRecord> games;
  Batch(*game.rules, sides, settings)
      .play([&](auto finished) { games.insert(games.end(), finished.begin(), finished.end()); },
            stop);
  for (GameRecord& record : games) {
    record.slot.index += first;
    record.slot.round += first / 2;
    record.slot.rotation += first / 2;
  }
  return std::ssize(games) == settings.games ? games : std::vector<GameRecord>();
}

/// Plays the remaining trials, and returns the run's total number of games.
std::int64_t play_trials(const Runtime& runtime, const LoadedGame& game, const TunableAgent& agent,
                         const LoggedRun& run, const std::string& log, Spsa& spsa) {
  const std::int64_t planned = run.settings.games;
  TrialCounter counter(spsa, planned);
  LogReader(log).for_each_game(run, [&](const GameRecord& played) { counter.add(played); });
  LogWriter writer(log, run.id);
  for (ProgressCounter progress(runtime, "games", counter.games(), planned);
       counter.games() < planned && !runtime.stop.stop_requested();) {
    const std::vector<GameRecord> trial = play_trial(game, agent, spsa, run.settings, runtime.stop);
    writer.append(trial);
    std::ranges::for_each(trial, [&](const GameRecord& played) { counter.add(played); });
    progress.update(counter.games(), join(spsa.values(), " ", "{:.4g}"));
  }
  return counter.games();
}

void check_spsa_output(const WeightsFile& out, const TunableAgent& tunable,
                       const std::string& agent) {
  if (!tunable.has_weights()) {
    throw InputError("--out is for weights, and no --param is one");
  }
  for (const auto& [name, value] : Spec::parse(agent).settings) {
    if (std::error_code ignored; equal_ignoring_case(name, "weights") && names_a_file(value) &&
                                 std::filesystem::equivalent(value, out.path(), ignored)) {
      throw InputError(
          fmt::format("--out {} would overwrite the agent's own weights", quote(out.path())));
    }
  }
}

std::optional<WeightsFile> spsa_output(const SpsaConfig& config, const JobContext& context,
                                       const LoadedGame& game) {
  if (!config.out) {
    return std::nullopt;
  }
  std::vector<std::string> logs = {config.log};
  if (config.dialogue) {
    logs.push_back(*config.dialogue);
  }
  return WeightsFile(game, context.output_path(*config.out), logs);
}

std::vector<double> starts_of(const TunableAgent& agent) {
  std::vector<double> starts;
  std::ranges::transform(agent.parameters(), std::back_inserter(starts), &SpsaParameter::start);
  return starts;
}

/// Plays the tuned values against the starting ones, and keeps the winner.
void test_and_write(const TestMatches& tests, const TunableAgent& agent, const Player& untuned,
                    const std::optional<WeightsFile>& out, SpsaResult& result) {
  const Player tuned = agent.player(result.values, "tuned");
  if (tests.most_games() > 0) {
    result.test = tests.match(tuned, untuned, tests.most_games());
  }
  result.accepted = !result.test || !result.test->is_lost();
  if (!result.accepted) {
    result.values = starts_of(agent);
    if (out && !out->read()) {
      out->write(agent.weights(result.values));
    }
  } else if (out) {
    Weights weights = agent.weights(result.values);
    weights.origin = fmt::format("SPSA over {} games, by ludolab {}", result.run.games, version());
    if (result.test) {
      result.accepted =
          tests.write_unless_weaker(tuned.spec, weights, agent.weights(starts_of(agent)), *out);
    } else {
      out->write(weights);
    }
  }
}

}  // namespace

SpsaResult tune_by_spsa(const SpsaConfig& config, const Runtime& runtime,
                        const Resumption* resumed) {
  check_common_settings(config);
  setting::kGames.check(config.games);
  setting::kRate.check(config.rate);
  setting::kTestGames.check(config.test_games);
  if (config.parameters.empty()) {
    throw InputError("--method spsa needs a --param, as in --param c=0.7,0.1,2,0.1");
  }
  const JobContext context{runtime, resumed};
  const LoadedGame game = context.load_game(context.game_source(config.game));
  const std::optional<WeightsFile> out = spsa_output(config, context, game);
  const TunableAgent agent(runtime.registry, game, config.agent, config.parameters,
                           context.player_setup(setup_with_dialogue(
                               runtime.registry, {&config.agent, 1}, config.dialogue, config.log)));
  if (out && resumed == nullptr) {
    check_spsa_output(*out, agent, config.agent);
  }

  const std::vector<double> starts = starts_of(agent);
  const std::vector<Player> players = {agent.player(starts, "plus"), agent.player(starts, "minus")};
  RunRecord record = describe_run(runtime, game, players, {.kind = std::string(kSpsaRun)});
  record.settings = {.games = (config.games + 1) / 2 * 2,
                     .opening_plies = config.opening_plies.value_or(game.presets.opening_plies),
                     .threads = threads_or_all_cores(config.threads)};
  const Batch checked(*game.rules, players, record.settings);
  warn_about_players(runtime, players, record.settings.threads);

  const double learning_rate =
      config.rate.value_or(std::sqrt(0.5 / static_cast<double>(config.games)));
  Job job(context,
          JobSettings::of(config, JobStep::kSpsa,
                          fmt::format("spsa {} {} {} {} {} {}", game.full_spec, players[0].spec,
                                      join(config.parameters, " "), config.games, learning_rate,
                                      record.settings.opening_plies)));
  job.continue_if(true);
  SpsaResult result{job.run_of(0) != nullptr ? *job.run_of(0) : job.begin(record),
                    agent.parameters()};
  LoggedRun& run = result.run;
  run.settings.threads = record.settings.threads;
  if (run.games < run.settings.games) {
    job.check_unchanged(run, players);
  }

  Spsa spsa(agent.parameters(), (run.settings.games + kGamesInATrial - 1) / kGamesInATrial,
            learning_rate, job.seed());
  run.games = play_trials(runtime, game, agent, run, config.log, spsa);
  result.values = spsa.values();
  result.stopped = runtime.stop.stop_requested();
  if (!result.stopped) {
    BatchSettings settings = run.settings;
    settings.games = config.test_games.value_or(std::min(run.games, kDefaultTestGames));
    test_and_write(TestMatches(runtime, game, settings, context.input_folder()), agent,
                   players.front(), out, result);
  }
  return result;
}

}  // namespace ludolab
