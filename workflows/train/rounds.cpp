#include "ludolab/workflows/train/rounds.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/workflows/fit/regression.hpp"
#include "ludolab/workflows/match/logged_match.hpp"

namespace ludolab {

TrainingRounds::TrainingRounds(const TrainConfig& config, const Runtime& runtime,
                               const LoadedGame& game, BatchSettings settings, Weights initial,
                               Job& job)
    : config_(config),
      runtime_(runtime),
      game_(game),
      settings_(std::move(settings)),
      job_(job),
      incumbents_{std::move(initial)} {
  if (const LoggedRun* first = job.run_of(0)) {
    incumbents_ = {weights_in(*first)};
  }
}

Weights TrainingRounds::weights_in(const LoggedRun& run) const {
  const auto& text = run.players.front().weights_text;
  return game_.weights_format().parse(text ? *text : "", config_.log);
}

Player TrainingRounds::player(const Weights& weights, const std::string& name) const {
  return make_player_with(runtime_.registry, game_, config_.agent, weights, name);
}

RunRecord TrainingRounds::record_of(std::string_view kind, std::span<const Player> players,
                                    std::int64_t games) const {
  RunRecord record =
      describe_run(runtime_, game_, players, {.kind = std::string(kind), .settings = settings_});
  record.settings.games = games;
  record.anchor = {static_cast<int>(players.size()) - 1};
  return record;
}

TrainingData TrainingRounds::load_shard(int round) const {
  constexpr int kRareHoldOut = 10;
  // The previous test's games are as good to learn from as self-play.
  std::vector<LoggedRun> runs = {*job_.run_of(2 * round)};
  if (round > 0) {
    runs.push_back(*job_.run_of(2 * round - 1));
  }
  const std::vector<double> weights =
      config_.fit.shaped(game_, incumbents_[incumbents_.size() - 1 - (round_ - round)]);
  const LabelSettings labels{
      .lambda = config_.lambda, .scores = config_.scores, .margins = true, .exact = true};
  LogReader reader(config_.log);
  return load_training_data(
      reader, runs,
      {*game_.rules, *game_.features, game_.oracle, labels, weights,
       config_.games < 1000 ? kHoldOutOneIn : kRareHoldOut, settings_.threads});
}

Weights TrainingRounds::fit_candidate(const std::stop_token& stop) {
  const int first = std::max(round_ + 1 - config_.window, 0);
  const auto expired =
      std::min<std::ptrdiff_t>(first - std::exchange(first_shard_, first), std::ssize(shards_));
  shards_.erase(shards_.begin(), shards_.begin() + expired);
  for (int round = first + static_cast<int>(shards_.size()); round <= round_; ++round) {
    shards_.push_back(load_shard(round));
  }

  FitSettings settings = config_.fit.settings(game_, settings_.threads);
  settings.stop = stop;
  Regression fit = regress(game_, shards_, config_.fit.shaped(game_, incumbent()), settings);
  if (!stop.stop_requested()) {
    runtime_.say(fmt::format("Fitted to {} positions: held-out loss {:.4f} before, {:.4f} after",
                             fit.fitted_positions, fit.loss_before, fit.loss_after));
  }
  return {game_.spec,
          fmt::format("round {} of training with seed {}, after {} games", round_ + 1, job_.seed(),
                      games_),
          std::move(fit.weights)};
}

Weights TrainingRounds::weights_to_beat(const Weights& initial) const {
  Weights best = initial;
  LogReader reader(config_.log);
  for (const LoggedRun& run : job_.final_matches()) {
    if (Weights trained = weights_in(run);
        trained.values != incumbent().values && run.games == run.settings.games &&
        !TestResult::of(scoreboard_of(reader, run).standings()).is_lost()) {
      best = std::move(trained);
    }
  }
  return best;
}

std::optional<TestResult> TrainingRounds::final_match(const Weights& trained,
                                                      const Weights& initial) {
  constexpr std::int64_t kMostFinalGames = 400;
  const std::vector<Player> players = {player(trained, "trained"), player(initial, "initial")};
  const auto board = job_.final_match(
      game_, players,
      record_of(kTournamentRun, players, std::min(config_.test_games, kMostFinalGames)),
      runtime_.stop);
  return board ? std::optional(TestResult::of(board->standings())) : std::nullopt;
}

std::optional<TrainingRound> TrainingRounds::next_round(const std::stop_token& stop) {
  const int selfplay_step = 2 * round_;
  const int test_step = selfplay_step + 1;
  std::vector<Player> players = {player(incumbent(), "incumbent")};
  RunRecord record = record_of(kSelfPlayRun, players, config_.games);
  record.settings.explore = config_.explore;
  const auto played = job_.complete(selfplay_step, game_, players, record, stop);
  if (!played) {
    return std::nullopt;
  }
  games_ += played->standings().games();

  const LoggedRun* const tested = job_.run_of(test_step);
  const Weights candidate = tested != nullptr ? weights_in(*tested) : fit_candidate(stop);
  if (tested == nullptr && stop.stop_requested()) {
    return std::nullopt;
  }

  players.insert(players.begin(), player(candidate, "candidate"));
  record = record_of(kTournamentRun, players, config_.test_games);
  record.sprt = config_.sprt;
  const std::int64_t logged = tested != nullptr ? tested->games : 0;
  const auto test = job_.complete(test_step, game_, players, record, stop);
  if (!test) {
    return std::nullopt;
  }
  const Standings& standings = test->standings();
  games_ += standings.games();
  const TrainingRound round{.games = played->standings().games(),
                            .test_run = job_.run_of(test_step)->id,
                            .test = {standings.ratings().of(0, record.anchor), standings.games()},
                            .llr = test->llr(),
                            .verdict = test->verdict(),
                            .is_new = standings.games() > logged};
  LogWriter(config_.log, round.test_run).set_planned(round.test.games);

  incumbents_.push_back(round.accepted() ? candidate : incumbent());
  if (std::ssize(incumbents_) > config_.window) {
    incumbents_.pop_front();
  }
  ++round_;
  return round;
}

}  // namespace ludolab
