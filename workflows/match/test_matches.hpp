#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/stats/standings.hpp"
#include "ludolab/workflows/output_file.hpp"
#include "ludolab/workflows/runtime.hpp"

namespace ludolab {

/// How a challenger fared against a defender.
struct TestResult {
  Rating rating;
  std::int64_t games = 0;

  /// The challenger must be the first of the standings' two rows.
  static TestResult of(const Standings& standings);

  [[nodiscard]] bool is_lost() const { return rating.elo < 0; }
  [[nodiscard]] bool is_clearly_won() const { return rating.elo > rating.error; }
  /// Formats the result, as in "+45 ±14 Elo in 200 games".
  [[nodiscard]] std::string text(std::string_view noun = "game") const;
};

/// Plays the short, unlogged matches and self-play that test and calibrate weights. The players and
/// the seed determine the games. A stop throws Interrupted.
class TestMatches {
 public:
  /// Only the seed, the threads, the opening plies and the number of games of `settings` are used.
  /// The files of other variants are looked for in `folder`.
  TestMatches(const Runtime& runtime, const LoadedGame& game, BatchSettings settings,
              std::string folder = {})
      : runtime_(runtime),
        game_(game),
        settings_(std::move(settings)),
        folder_(std::move(folder)) {}

  [[nodiscard]] std::int64_t most_games() const { return settings_.games; }

  /// Plays up to `most` games, and stops early once the score is three standard errors from 50%.
  [[nodiscard]] TestResult match(const Player& challenger, const Player& defender,
                                 std::int64_t most) const;
  /// Plays all of the games, since a match that stops early overstates the difference.
  [[nodiscard]] TestResult full_match(const Player& challenger, const Player& defender) const;
  /// A match between two sets of weights for one agent.
  [[nodiscard]] TestResult match(std::string_view agent, const Weights& challenger,
                                 const Weights& defender) const;

  /// Calibrates and writes the weights, unless the file has others that are clearly stronger for
  /// this agent, here or in the variant that they were made for. Returns whether it wrote them. The
  /// weights have already been tested against `start`.
  [[nodiscard]] bool write_unless_weaker(std::string_view agent, const Weights& weights,
                                         const Weights& start, const WeightsFile& out) const;

  /// Returns the weights with a calibration fitted to the agent's self-play with them.
  [[nodiscard]] Weights calibrated(std::string_view agent, Weights weights) const;

 private:
  /// Passes each game to `take`, in order, until that returns false.
  void play(std::span<const Player> players, std::int64_t games, const std::string& unit,
            const std::function<bool(const GameRecord&)>& take) const;

  const Runtime& runtime_;
  const LoadedGame& game_;
  BatchSettings settings_;
  std::string folder_;
};

}  // namespace ludolab
