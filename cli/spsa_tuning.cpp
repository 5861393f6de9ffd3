#include "ludolab/cli/spsa_tuning.hpp"

#include <cmath>
#include <filesystem>

#include <fmt/format.h>

#include "ludolab/catalog/tunable_agent.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/job.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/progress.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/cli/weights_trial.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {
namespace {

/// A trial's games are played side by side. Their number is fixed, so that threads change nothing.
constexpr std::int64_t kGamesInATrial = 8;

/// The first player's points less the second's.
double lead_in(const GameRecord& game) {
  double lead = 0;
  for (Seat seat = 0; seat < game.seats(); ++seat) {
    lead += game.outcome().share(seat, game.seats()) * (game.slot.players[seat] == 0 ? 1 : -1);
  }
  return lead;
}

/// Hands a run's games to SPSA, a trial at a time.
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

/// Gives no games unless it has played them all.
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

void print_values(const Context& context, const TunableAgent& agent, std::span<const double> values,
                  const LoggedRun& run, std::int64_t games, const std::optional<MatchResult>& match,
                  bool accepted) {
  Json list = Json::array();
  Table table("<>>", {"parameter", "start", "value"});
  for (std::size_t index = 0; index < values.size(); ++index) {
    const SpsaParameter& parameter = agent.parameters()[index];
    list.push_back({{"name", parameter.name},
                    {"value", parameter.is_integer ? Json(std::llround(values[index]))
                                                   : Json(values[index])}});
    table.add(
        {parameter.name, fmt::to_string(parameter.start), fmt::format("{:.6g}", values[index])});
  }
  if (context.json) {
    Json result = {{"game", run.game}, {"run", run.id},  {"seed", run.settings.seed},
                   {"games", games},   {"params", list}, {"agent", run.players.front().spec}};
    result.update(match_json(match, accepted));
    print_json(context.out, result);
  } else {
    context.out << fmt::format("Run {}: SPSA over {} of {}, seed {}\n\n{}", run.id,
                               count_of(games, "game"), context.registry.heading(run.game),
                               run.settings.seed, table.text());
    if (match) {
      context.out << fmt::format("\nAgainst the starting values, as {}: {}\n{}",
                                 played_as(context.registry, run.players.front()), match->text(),
                                 match->is_lost() ? "The starting values won, and are kept\n" : "");
      context.out << (accepted || match->is_lost()
                          ? ""
                          : "The file of --out has stronger weights, and is left as it was\n");
    }
  }
}

/// Returns the games that the run then has.
std::int64_t play_the_trials(const Context& context, const LoadedGame& game,
                             const TunableAgent& agent, const LoggedRun& run,
                             const std::string& log, Spsa& spsa, const std::stop_token& stop) {
  const std::int64_t planned = run.settings.games;
  TrialCounter counter(spsa, planned);
  LogReader(log).for_each_game(run, [&](const GameRecord& played) { counter.add(played); });
  LogWriter writer(log, run.id);
  for (Progress progress(context, "games", counter.games(), planned);
       counter.games() < planned && !stop.stop_requested();) {
    const std::vector<GameRecord> trial = play_trial(game, agent, spsa, run.settings, stop);
    writer.append(trial);
    std::ranges::for_each(trial, [&](const GameRecord& played) { counter.add(played); });
    progress.update(counter.games(), fmt::format("{:.4g}", fmt::join(spsa.values(), " ")));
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

}  // namespace

Flags SpsaArgs::flags() {
  return {

      list_flag("--param", "NAME=START,MIN,MAX,STEP", parameters,
                "for spsa: an option of the agent, or a named weight"),
      number_flag("--games", {1, kMostGames}, games, fmt::format("for spsa (default: {})", games)),
      real_flag("--rate", {1e-6, 10}, rate,
                "for spsa: the steps that a won game moves a value (default: by --games)"),

      dialogue_flag(dialogue),

      restart_flag(restart)};
}

void SpsaArgs::run(const Context& context, const LoadedGame& game, const TuneArgs& args,
                   const std::optional<WeightsFile>& out) const {
  const std::string agent = args.agent.value_or("auto:nodes=1000");
  PlayerSetup setup = RunFiles{args.log, dialogue}.player_setup(context.registry, {&agent, 1});
  setup.lenient = context.resumed != nullptr;
  const TunableAgent tunable(context.registry, game, agent, parameters, setup);
  if (out && context.resumed == nullptr) {
    check_spsa_output(*out, tunable, agent);
  }
  std::vector<double> starts;
  std::ranges::transform(tunable.parameters(), std::back_inserter(starts), &SpsaParameter::start);
  const std::vector<Player> players = {tunable.player(starts, "plus"),
                                       tunable.player(starts, "minus")};
  RunRecord record = describe_run(context, game, players, {.kind = std::string(kSpsaRun)});
  record.settings = {.games = (games + 1) / 2 * 2,
                     .opening_plies = args.opening_plies.value_or(game.presets.opening_plies),
                     .threads = args.threads};
  const Batch checked(*game.rules, players, record.settings);
  warn_about_players(context, players, args.threads);

  const double gain = rate.value_or(std::sqrt(0.5 / static_cast<double>(games)));
  Job job(context, args.log,
          fmt::format("spsa {} {} {} {} {} {}", game.full_spec, players[0].spec,
                      fmt::join(parameters, " "), games, gain, record.settings.opening_plies),
          args.seed, restart);
  job.go_on_if(true);
  LoggedRun run = job.run_of(0) != nullptr ? *job.run_of(0) : job.begin(record);
  run.settings.threads = args.threads;
  if (run.games < run.settings.games) {
    job.check_unchanged(run, players);
  }

  const GracefulStop stop;
  Spsa spsa(tunable.parameters(), (run.settings.games + kGamesInATrial - 1) / kGamesInATrial, gain,
            job.seed());
  const std::int64_t played =
      play_the_trials(context, game, tunable, run, args.log, spsa, stop.token());
  if (stop.requested()) {
    print_values(context, tunable, spsa.values(), run, played, {}, false);
    throw Interrupted("interrupted; the same command goes on from there");
  }

  BatchSettings settings = run.settings;
  settings.games = args.test_games.value_or(std::min(played, kUsualTestGames));
  const WeightsTrial trial(context, game, settings, stop.token());
  const Player tuned = tunable.player(spsa.values(), "tuned");
  std::optional<MatchResult> match;
  if (settings.games > 0) {
    match = trial.match(tuned, players.front(), settings.games);
  }
  const bool is_lost = match && match->is_lost();
  bool accepted = !is_lost;
  if (out && !is_lost) {
    Weights weights = tunable.weights(spsa.values());
    weights.origin = fmt::format("SPSA over {} games, by ludolab {}", played, version());
    if (match) {
      accepted = trial.offer(tuned.spec, weights, tunable.weights(starts), *out);
    } else {
      out->write(weights);
    }
  } else if (out && !out->read()) {
    out->write(tunable.weights(starts));
  }
  print_values(context, tunable, is_lost ? starts : spsa.values(), run, played, match, accepted);
}

}  // namespace ludolab::cli
