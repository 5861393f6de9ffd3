#include "ludolab/cli/weights_trial.hpp"

#include <cmath>

#include <fmt/core.h>

#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/progress.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/eval/fit/scored_positions.hpp"
#include "ludolab/selfplay/batch.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {

namespace {

/// The variant that weights were made for, unless it is this one, or needs files that are not here.
std::optional<LoadedGame> other_variant(const Registry& registry, const Weights& weights,
                                        const LoadedGame& game) {
  try {
    return weights.game == game.spec ? std::nullopt
                                     : std::optional(registry.load_game(weights.game));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

MatchResult MatchResult::of(const Standings& standings) {
  const Rating rating = standings.ratings().of(0, Anchor{1});
  // Rounded, so that a level score is never a loss by the last bit.
  return {{std::round(rating.elo * 1e6) / 1e6 + 0.0, rating.error}, standings.games()};
}

std::string MatchResult::text() const {
  const auto [elo, error] = rating_cells(rating, false);
  return fmt::format("{} {} Elo in {}", elo, error, count_of(games, "game"));
}

Json match_json(const std::optional<MatchResult>& match, bool accepted) {
  if (!match) {
    return {
        {"elo", nullptr}, {"elo_error", nullptr}, {"test_games", nullptr}, {"accepted", nullptr}};
  }
  return {{"elo", match->rating.elo},
          {"elo_error", match->rating.error},
          {"test_games", match->games},
          {"accepted", accepted}};
}

void WeightsTrial::play(std::span<const Player> players, std::int64_t games,
                        const std::string& things,
                        const std::function<bool(const GameRecord&)>& take) const {
  BatchSettings settings = settings_;
  settings.games = games;
  // Openings of its own, since weights were fitted to or chosen by those of earlier games.
  settings.seed = stream_seed(combine(settings_.seed, hash_text(players.front().spec)),
                              Stream::kStep, std::ssize(players));
  std::stop_source enough;
  const std::stop_callback forward(stop_, [&] { enough.request_stop(); });
  Progress progress(context_, things, 0, std::nullopt);
  std::int64_t played = 0;
  Batch(*game_.rules, players, settings)
      .play(
          [&](std::span<const GameRecord> finished) {
            for (const GameRecord& game : finished) {
              if (!enough.stop_requested() && (++played, !take(game))) {
                enough.request_stop();
              }
            }
            progress.update(played);
          },
          enough.get_token());
  if (stop_.stop_requested()) {
    throw Interrupted("interrupted before the weights were tested and written");
  }
}

MatchResult WeightsTrial::match(const Player& challenger, const Player& defender,
                                std::int64_t most) const {
  constexpr std::int64_t kGamesBetweenLooks = 100;
  constexpr double kErrorsToStop = 1.5;
  const std::vector<Player> players = {challenger, defender};
  Standings standings({"challenger", "defender"});
  const auto rating = [&] { return MatchResult::of(standings).rating; };
  play(players, most, "test games", [&](const GameRecord& game) {
    standings.add(game, game.slot.players, 2);
    return standings.games() % kGamesBetweenLooks != 0 ||
           std::abs(rating().elo) < kErrorsToStop * rating().error;
  });
  return MatchResult::of(standings);
}

MatchResult WeightsTrial::match(std::string_view agent, const Weights& challenger,
                                const Weights& defender) const {
  return match(make_player_with(context_.registry, game_, agent, challenger, "challenger"),
               make_player_with(context_.registry, game_, agent, defender, "defender"),
               settings_.games);
}

bool WeightsTrial::offer(std::string_view agent, const Weights& weights, const Weights& start,
                         const WeightsFile& out) const {
  if (const auto held = out.read();
      held && held->values != start.values && held->values != weights.values) {
    const auto held_wins = [&](const WeightsTrial& trial) {
      const MatchResult result = trial.match(agent, *held, weights);
      context_.err << fmt::format("The weights in {} against the new ones, in {}: {}\n",
                                  quote(out.path()), trial.game_.spec, result.text());
      return result.is_clearly_won();
    };
    if (held_wins(*this)) {
      return false;
    }
    if (const auto variant = other_variant(context_.registry, *held, game_)) {
      BatchSettings settings = settings_;
      settings.opening_plies = variant->presets.opening_plies;
      if (held_wins(WeightsTrial(context_, *variant, settings, stop_))) {
        return false;
      }
    }
  }
  out.write(calibrated(agent, weights));
  return true;
}

Weights WeightsTrial::calibrated(std::string_view agent, Weights weights) const {
  // Quick games are played in greater numbers, for about the same work.
  constexpr std::uint64_t kEnoughNodes = 15'000'000;
  constexpr std::int64_t kRange = 3;
  const std::int64_t usual = std::min(settings_.games, kUsualTestGames);
  weights.calibration = {};
  const Player player = make_player_with(context_.registry, game_, agent, weights, "calibrated");
  ScoredPositions positions(*game_.rules, *game_.features);
  std::uint64_t nodes = 0;
  play({&player, 1}, usual * kRange, "games to calibrate by", [&](const GameRecord& game) {
    positions.add(game, {&player.calibration, 1});
    for (const PlyRecord& ply : game.plies) {
      nodes += ply.nodes;
    }
    return game.slot.index + 1 < usual / kRange || nodes < kEnoughNodes;
  });
  weights.calibration = positions.fit();
  return weights;
}

}  // namespace ludolab::cli
