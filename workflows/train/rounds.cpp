#include "ludolab/workflows/train/rounds.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/match/logged_match.hpp"

namespace ludolab {

namespace {

/// The duration of a round that was read from the log, which has only the time of its searches.
Seconds estimated_time(const Standings& self_play, const Standings& test, int threads) {
  constexpr double kWithTheFit = 1.6;
  double seconds = 0;
  for (const Standings* standings : {&self_play, &test}) {
    for (const Standing& row : standings->rows()) {
      seconds += row.seconds;
    }
  }
  return Seconds(kWithTheFit * seconds / threads);
}

}  // namespace

TrainingRounds::TrainingRounds(const TrainConfig& config, const Runtime& runtime,
                               const LoadedGame& game, BatchSettings settings,
                               const WeightsFile& out, Weights initial, Job& job)
    : config_(config),
      runtime_(runtime),
      game_(game),
      settings_(std::move(settings)),
      job_(job),
      regressor_{runtime, game, config.fit, out, settings_.threads},
      incumbents_{std::move(initial)} {
  if (const LoggedRun* first = job.run_of(0)) {
    incumbents_ = {weights_in(*first)};
  }
}

Weights TrainingRounds::weights_in(const LoggedRun& run) const {
  const auto& text = run.players.front().weights_bytes;
  return game_.model_format().parse(text ? *text : "", config_.log);
}

bool TrainingRounds::choose_budget() {
  if (!regressor_.out.is_for_a_network()) {
    budget_.games = config_.games.value_or(TrainConfig::kDefaultGames);
    return true;
  }
  if (const LoggedRun* const logged = job_.run_of(2 * round_)) {
    budget_.games = logged->settings.games;
    for (const auto& [name, value] : Spec::parse(logged->players.front().spec).settings) {
      budget_.nodes = name == "nodes" ? parse_integer(value).value_or(1) : budget_.nodes;
    }
    return true;
  }
  if (round_ > 0 && !config_.games) {
    std::optional<TrainingClock> clock;
    if (config_.time) {
      clock = {*config_.time, *config_.time - Seconds(since_start_.seconds()), largest_time_};
    }
    const auto next = next_budget(
        largest_, clock, config_.agent ? std::nullopt : std::optional(first_budget_.nodes));
    if (!next) {
      runtime_.say("The time left is too short for another round");
    }
    budget_ = next.value_or(budget_);
    return next.has_value();
  }
  budget_.games = config_.games.value_or(budget_.games);
  return true;
}

void TrainingRounds::note_time(Seconds time) {
  largest_ = budget_.effort() > largest_.effort() || round_ == 0 ? budget_ : largest_;
  largest_time_ = std::max(time, Seconds(1e-3)) * largest_.effort() / budget_.effort();
}

bool TrainingRounds::chooses_nodes() const {
  return regressor_.out.is_for_a_network() && !config_.agent && !config_.games;
}

Player TrainingRounds::player(const Weights& weights, const std::string& name) const {
  return make_player_with(
      runtime_.registry, game_,
      chooses_nodes() ? fmt::format("auto:nodes={}", budget_.nodes) : config_.final_agent(),
      weights, name);
}

RunRecord TrainingRounds::record_of(std::string_view kind, std::span<const Player> players,
                                    std::int64_t games) const {
  RunRecord record =
      describe_run(runtime_, game_, players, {.kind = std::string(kind), .settings = settings_});
  record.settings.games = games;
  record.anchor = {static_cast<int>(players.size()) - 1};
  return record;
}

TrainingData TrainingRounds::load_shard(int round, const std::stop_token& stop) const {
  constexpr int kRareHoldOut = 10;
  // The previous test's games are as good to learn from as self-play.
  std::vector<LoggedRun> runs = {*job_.run_of(2 * round)};
  if (round > 0) {
    runs.push_back(*job_.run_of(2 * round - 1));
  }
  const Weights weights = regressor_.shaped(incumbents_[incumbents_.size() - 1 - (round_ - round)]);
  const LabelSettings labels{
      .lambda = config_.lambda, .scores = config_.scores, .margins = true, .exact = true};
  LogReader reader(config_.log);
  return regressor_.load(reader, runs, labels, weights,
                         runs.front().games < 1000 ? kHoldOutOneIn : kRareHoldOut, stop);
}

std::optional<Regression> TrainingRounds::fit_candidate(const std::stop_token& stop) try {
  const int first = std::max(round_ + 1 - config_.window, 0);
  const auto expired =
      std::min<std::ptrdiff_t>(first - std::exchange(first_shard_, first), std::ssize(shards_));
  shards_.erase(shards_.begin(), shards_.begin() + expired);
  for (int round = first + static_cast<int>(shards_.size()); round <= round_; ++round) {
    shards_.push_back(load_shard(round, stop));
  }

  regressor_.seed = combine(job_.seed(), round_);
  Regression fit = regressor_.fit(shards_, regressor_.shaped(incumbent()), stop);
  runtime_.say(fmt::format("Fitted to {} positions: held-out loss {:.4f} before, {:.4f} after",
                           fit.fitted_positions, fit.loss_before, fit.loss_after));
  fit.weights.origin = fmt::format("round {} of training with seed {}, after {} games", round_ + 1,
                                   job_.seed(), games_);
  return fit;
} catch (const Interrupted&) {
  return std::nullopt;
}

Weights TrainingRounds::weights_to_beat(const Weights& initial) const {
  Weights best = initial;
  LogReader reader(config_.log);
  for (const LoggedRun& run : job_.final_matches()) {
    if (Weights trained = weights_in(run);
        !trained.plays_as(incumbent()) && run.games == run.settings.games &&
        !TestResult::of(scoreboard_of(reader, run).standings()).is_lost()) {
      best = std::move(trained);
    }
  }
  return best;
}

std::optional<TestResult> TrainingRounds::final_match(const Weights& trained,
                                                      const Weights& initial) {
  constexpr std::int64_t kMostFinalGames = 400;
  const std::vector<Player> players = {
      make_player_with(runtime_.registry, game_, config_.final_agent(), trained, "trained"),
      make_player_with(runtime_.registry, game_, config_.final_agent(), initial, "initial")};
  const auto board = job_.final_match(
      game_, players,
      record_of(kTournamentRun, players, std::min(config_.least_test_games(), kMostFinalGames)),
      runtime_.stop);
  return board ? std::optional(TestResult::of(board->standings())) : std::nullopt;
}

std::optional<TrainingRound> TrainingRounds::next_round(const std::stop_token& stop) {
  const int selfplay_step = 2 * round_;
  const int test_step = selfplay_step + 1;
  if (!choose_budget()) {
    return std::nullopt;
  }
  const Stopwatch stopwatch;
  const bool is_untouched = job_.run_of(selfplay_step) == nullptr;
  if (is_untouched && chooses_nodes()) {
    runtime_.say(fmt::format("Playing {} games at {} nodes a move", budget_.games, budget_.nodes));
  }
  std::vector<Player> players = {player(incumbent(), "incumbent")};
  RunRecord record = record_of(kSelfPlayRun, players, budget_.games);
  record.settings.explore = config_.explore;
  const auto played = job_.complete(selfplay_step, game_, players, record, stop);
  if (!played) {
    return std::nullopt;
  }
  games_ += played->standings().games();

  const LoggedRun* const tested = job_.run_of(test_step);
  const auto fit = tested != nullptr ? Regression{weights_in(*tested)} : fit_candidate(stop);
  if (!fit) {
    return std::nullopt;
  }

  constexpr std::int64_t kGamesForATestGame = 5;
  const std::int64_t share =
      fit->weights.network && !config_.test_games ? budget_.games / kGamesForATestGame : 0;
  players.insert(players.begin(), player(fit->weights, "candidate"));
  record = record_of(kTournamentRun, players, std::max(config_.least_test_games(), share));
  record.fit = {fit->fitted_positions, fit->loss_before, fit->loss_after};
  record.sprt = config_.sprt;
  const std::int64_t logged = tested != nullptr ? tested->games : 0;
  const auto test = job_.complete(test_step, game_, players, record, stop);
  regressor_.remove_checkpoints();  // the log has the candidate now
  if (!test) {
    return std::nullopt;
  }
  const Standings& standings = test->standings();
  games_ += standings.games();
  const TrainingRound round{.games = played->standings().games(),
                            .test_run = job_.run_of(test_step)->id,
                            .test = {standings.ratings().of(0, record.anchor), standings.games()},
                            .fit = job_.run_of(test_step)->fit,
                            .llr = test->llr(),
                            .verdict = test->verdict(),
                            .is_new = standings.games() > logged};
  LogWriter(config_.log, round.test_run).set_planned(round.test.games);

  incumbents_.push_back(round.accepted() ? fit->weights : incumbent());
  if (std::ssize(incumbents_) > config_.window) {
    incumbents_.pop_front();
  }
  note_time(is_untouched ? Seconds(stopwatch.seconds())
                         : estimated_time(played->standings(), standings, settings_.threads));
  ++round_;
  return round;
}

}  // namespace ludolab
