#include "ludolab/cli/training.hpp"

#include <fmt/format.h>

#include "ludolab/cli/conduct.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {

std::string TrainingPlan::identity() const {
  return fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}", fitting.init.value_or("untuned"), agent,
      games, test_games, explore, opening_plies, window, *labels.lambda, labels.scores,
      fmt::join(fitting.frozen, ","), fitting.plain, fitting.ridge.value_or(FitSettings().ridge),
      sprt.elo0, sprt.elo1, sprt.alpha, sprt.beta, name_of(sprt.model));
}

Training::Training(const Context& context, const LoadedGame& game, const TrainingPlan& plan,
                   Weights initial, Job& job, std::string log, int threads)
    : context_(context),
      game_(game),
      plan_(plan),
      job_(job),
      log_(std::move(log)),
      threads_(threads),
      incumbents_{std::move(initial)} {
  if (const LoggedRun* first = job.run_of(0)) {
    incumbents_ = {weights_in(*first)};
  }
}

Weights Training::weights_in(const LoggedRun& run) const {
  const auto& text = run.players.front().weights_text;
  return game_.weights_format().parse(text ? *text : "", log_);
}

Player Training::player(const Weights& weights, const std::string& name) const {
  return make_player_with(context_.registry, game_, plan_.agent, weights, name);
}

std::optional<Scoreboard> Training::complete(int step, std::span<const Player> players,
                                             RunRecord record, const std::stop_token& stop) {
  record.settings.opening_plies = plan_.opening_plies;
  record.settings.threads = threads_;
  return job_.complete(step, game_, players, std::move(record), stop);
}

const TrainingData& Training::lesson(int round) {
  constexpr int kRareHoldOut = 10;
  if (!lessons_.contains(round)) {
    // The last test's games are as good to learn from as self-play.
    std::vector<LoggedRun> runs = {*job_.run_of(2 * round)};
    if (round > 0) {
      runs.push_back(*job_.run_of(2 * round - 1));
    }
    const std::vector<double> weights =
        plan_.fitting.shaped(game_, incumbents_[incumbents_.size() - 1 - (round_ - round)]);
    LogReader reader(log_);
    lessons_[round] =
        load_training_data(reader, runs,
                           {*game_.rules, *game_.features, game_.oracle, plan_.labels, weights,
                            plan_.games < 1000 ? kHoldOutOneIn : kRareHoldOut, threads_});
  }
  return lessons_[round];
}

Weights Training::fit_candidate(const std::stop_token& stop) {
  const int first = std::max(round_ + 1 - plan_.window, 0);
  lessons_.erase(lessons_.begin(), lessons_.lower_bound(first));
  TrainingSets fitted;
  TrainingSets held_out;
  for (int round = first; round <= round_; ++round) {
    add_sets(fitted, lesson(round).fitted);
    add_sets(held_out, lesson(round).held_out);
  }
  const WeightLayout layout = game_.features->weight_layout();
  const std::vector<double> start = plan_.fitting.shaped(game_, incumbent());
  FitSettings settings = plan_.fitting.settings(game_, threads_);
  settings.stop = stop;
  const Fit fit = fit_logistic(layout, fitted, held_out, start, settings);
  context_.err << fmt::format("Fitted to {} positions: held-out loss {:.4f} before, {:.4f} after\n",
                              count_positions(fitted), mean_loss(layout, held_out, start, threads_),
                              mean_loss(layout, held_out, fit.weights, threads_));
  return {game_.spec,
          fmt::format("round {} of training with seed {}, after {} games", round_ + 1, job_.seed(),
                      games_),
          game_.weights_format().rounded(fit.weights, start)};
}

Weights Training::weights_to_beat(const Weights& initial) const {
  Weights best = initial;
  LogReader reader(log_);
  for (const LoggedRun& run : job_.final_matches()) {
    if (Weights trained = weights_in(run);
        trained.values != incumbent().values && run.games == run.settings.games &&
        !MatchResult::of(scoreboard_of(reader, run).standings()).is_lost()) {
      best = std::move(trained);
    }
  }
  return best;
}

std::optional<MatchResult> Training::final_match(const Weights& trained, const Weights& initial,
                                                 const std::stop_token& stop) {
  constexpr std::int64_t kMostFinalGames = 400;
  const std::vector<Player> players = {player(trained, "trained"), player(initial, "initial")};
  RunRecord record = describe_run(context_, game_, players, {.kind = std::string(kTournamentRun)});
  record.settings = {.games = std::min(plan_.test_games, kMostFinalGames),
                     .opening_plies = plan_.opening_plies,
                     .threads = threads_};
  record.anchor = {1};
  const auto board = job_.final_match(game_, players, record, stop);
  return board ? std::optional(MatchResult::of(board->standings())) : std::nullopt;
}

std::optional<TrainingRound> Training::next_round(const std::stop_token& stop) {
  std::vector<Player> players = {player(incumbent(), "incumbent")};
  RunRecord record = describe_run(context_, game_, players, {.kind = std::string(kSelfPlayRun)});
  record.settings = {.games = plan_.games, .explore = plan_.explore};
  const auto played = complete(2 * round_, players, record, stop);
  if (!played) {
    return std::nullopt;
  }
  games_ += played->standings().games();

  const LoggedRun* const tested = job_.run_of(2 * round_ + 1);
  const Weights candidate = tested != nullptr ? weights_in(*tested) : fit_candidate(stop);
  if (tested == nullptr && stop.stop_requested()) {
    return std::nullopt;
  }
  players.insert(players.begin(), player(candidate, "candidate"));
  record = describe_run(context_, game_, players, {.kind = std::string(kTournamentRun)});
  record.settings = {.games = plan_.test_games};
  record.anchor = {1};
  record.sprt = plan_.sprt;
  const std::int64_t logged = tested != nullptr ? tested->games : 0;
  const auto test = complete(2 * round_ + 1, players, record, stop);
  if (!test) {
    return std::nullopt;
  }
  games_ += test->standings().games();

  const TrainingRound round{played->standings().games(),
                            job_.run_of(2 * round_ + 1)->id,
                            test->standings().games(),
                            test->standings().ratings().of(0, record.anchor),
                            test->llr(),
                            test->verdict(),
                            test->standings().games() > logged};
  LogWriter(log_, round.test_run).set_planned(round.test_games);
  incumbents_.push_back(round.accepted() ? candidate : incumbent());
  if (std::ssize(incumbents_) > plan_.window) {
    incumbents_.pop_front();
  }
  ++round_;
  return round;
}

}  // namespace ludolab::cli
