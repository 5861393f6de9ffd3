#include "ludolab/workflows/match/test_matches.hpp"

#include <cmath>

#include <fmt/core.h>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/catalog/players.hpp"
#include "ludolab/eval/fit/scored_positions.hpp"
#include "ludolab/selfplay/batch.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

namespace {

/// Loads the variant that the weights were made for. Returns nothing if that is `game` itself, or
/// if its files are missing.
std::optional<LoadedGame> other_variant(const Registry& registry, const Weights& weights,
                                        const LoadedGame& game, const std::string& folder) {
  try {
    GameSource source = GameSource::parse(weights.game);
    source.folder = folder;
    return weights.game == game.spec ? std::nullopt : std::optional(registry.load_game(source));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

TestResult TestResult::of(const Standings& standings) {
  const Rating rating = standings.ratings().of(0, Anchor{1});
  // Rounding keeps floating-point error from turning an even score into a loss.
  return {{std::round(rating.elo * 1e6) / 1e6 + 0.0, rating.error}, standings.games()};
}

std::string TestResult::text(std::string_view noun) const {
  const auto elo = std::lround(rating.elo);
  return fmt::format("{}{} ±{:.0f} Elo in {}", elo > 0 ? "+" : "", elo, rating.error,
                     count_of(games, noun));
}

void TestMatches::play(std::span<const Player> players, std::int64_t games, const std::string& unit,
                       const std::function<bool(const GameRecord&)>& take) const {
  BatchSettings settings = settings_;
  settings.games = games;
  // The openings must be new, since the weights were fitted to, or chosen by, earlier games.
  settings.seed = stream_seed(combine(settings_.seed, hash_text(players.front().spec)),
                              Stream::kStep, std::ssize(players));
  std::stop_source enough;
  const std::stop_callback forward(runtime_.stop, [&] { enough.request_stop(); });
  ProgressCounter progress(runtime_, unit, 0, std::nullopt);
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
  if (runtime_.stop.stop_requested()) {
    throw Interrupted("interrupted before the weights were tested and written");
  }
}

TestResult TestMatches::match(const Player& challenger, const Player& defender,
                              std::int64_t most) const {
  constexpr std::int64_t kGamesBetweenLooks = 100;
  constexpr double kErrorsToStop = 1.5;
  const std::vector<Player> players = {challenger, defender};
  Standings standings({"challenger", "defender"});
  const auto rating = [&] { return TestResult::of(standings).rating; };
  play(players, most, "test games", [&](const GameRecord& game) {
    standings.add(game, game.slot.players, 2);
    return standings.games() % kGamesBetweenLooks != 0 ||
           std::abs(rating().elo) < kErrorsToStop * rating().error;
  });
  return TestResult::of(standings);
}

TestResult TestMatches::full_match(const Player& challenger, const Player& defender) const {
  Standings standings({"challenger", "defender"});
  play(std::vector{challenger, defender}, settings_.games, "test games",
       [&](const GameRecord& game) {
         standings.add(game, game.slot.players, 2);
         return true;
       });
  return TestResult::of(standings);
}

TestResult TestMatches::match(std::string_view agent, const Weights& challenger,
                              const Weights& defender) const {
  return match(make_player_with(runtime_.registry, game_, agent, challenger, "challenger"),
               make_player_with(runtime_.registry, game_, agent, defender, "defender"),
               settings_.games);
}

bool TestMatches::write_unless_weaker(std::string_view agent, const Weights& weights,
                                      const Weights& start, const WeightsFile& out) const {
  if (const auto held = out.read(); held && !held->plays_as(start) && !held->plays_as(weights)) {
    const auto held_wins = [&](const TestMatches& tests) {
      const TestResult result = tests.match(agent, *held, weights);
      runtime_.say(fmt::format("The weights in {} against the new ones, in {}: {}",
                               quote(out.path()), tests.game_.spec, result.text()));
      return result.is_clearly_won();
    };
    if (held_wins(*this)) {
      return false;
    }
    if (const auto variant = other_variant(runtime_.registry, *held, game_, folder_)) {
      BatchSettings settings = settings_;
      settings.opening_plies = variant->presets.opening_plies;
      if (held_wins(TestMatches(runtime_, *variant, settings))) {
        return false;
      }
    }
  }
  out.write(calibrated(agent, weights));
  return true;
}

Weights TestMatches::calibrated(std::string_view agent, Weights weights) const {
  // The number of games adapts to a node budget, so a fast agent plays more of them.
  constexpr std::uint64_t kEnoughNodes = 15'000'000;
  constexpr std::int64_t kRange = 3;
  const std::int64_t usual = std::min(settings_.games, kDefaultTestGames);
  weights.calibration = {};
  const Player player = make_player_with(runtime_.registry, game_, agent, weights, "calibrated");
  ScoredPositions positions(*game_.rules, *game_.features);
  std::uint64_t nodes = 0;
  play({&player, 1}, usual * kRange, "calibration games", [&](const GameRecord& game) {
    positions.add(game, {&player.calibration, 1});
    for (const PlyRecord& ply : game.plies) {
      nodes += ply.nodes;
    }
    return game.slot.index + 1 < usual / kRange || nodes < kEnoughNodes;
  });
  weights.calibration = positions.fit();
  return weights;
}

}  // namespace ludolab
