#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/output_file.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab::cli {

inline constexpr std::int64_t kUsualTestGames = 600;

/// How a challenger fared against a defender.
struct MatchResult {
  Rating rating;
  std::int64_t games = 0;

  /// The challenger has the first of two rows.
  static MatchResult of(const Standings& standings);

  [[nodiscard]] bool is_lost() const { return rating.elo < 0; }
  [[nodiscard]] bool is_clearly_won() const { return rating.elo > rating.error; }
  /// "+45 ±14 Elo in 200 games".
  [[nodiscard]] std::string text() const;
};

/// The keys `elo`, `elo_error`, `test_games` and `accepted`, which are null without a match.
Json match_json(const std::optional<MatchResult>& match, bool accepted);

/// Short matches and self-play, which test and calibrate weights and are not logged. The players
/// and the seed decide the games. Ctrl-C throws Interrupted.
class WeightsTrial {
 public:
  /// Of `settings` it takes the seed, the threads, the opening's plies and the number of games.
  WeightsTrial(const Context& context, const LoadedGame& game, BatchSettings settings,
               std::stop_token stop)
      : context_(context), game_(game), settings_(std::move(settings)), stop_(std::move(stop)) {}

  [[nodiscard]] std::int64_t most_games() const { return settings_.games; }

  /// It ends before `most` games once the result is three standard errors from level.
  [[nodiscard]] MatchResult match(const Player& challenger, const Player& defender,
                                  std::int64_t most) const;
  /// The same between two sets of weights for one agent.
  [[nodiscard]] MatchResult match(std::string_view agent, const Weights& challenger,
                                  const Weights& defender) const;

  /// Writes weights, calibrated, unless the file has others that are clearly stronger for this
  /// agent, here or in the variant that they were made for. Returns whether it did. `start` is what
  /// the weights have been tested against already.
  [[nodiscard]] bool offer(std::string_view agent, const Weights& weights, const Weights& start,
                           const WeightsFile& out) const;

  /// The weights with the calibration that the agent's self-play with them calls for.
  [[nodiscard]] Weights calibrated(std::string_view agent, Weights weights) const;

 private:
  /// Hands over games in order, until `take` returns false.
  void play(std::span<const Player> players, std::int64_t games, const std::string& things,
            const std::function<bool(const GameRecord&)>& take) const;

  const Context& context_;
  const LoadedGame& game_;
  BatchSettings settings_;
  std::stop_token stop_;
};

}  // namespace ludolab::cli
