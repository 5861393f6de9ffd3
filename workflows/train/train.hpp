#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/workflows/fit/fit_options.hpp"
#include "ludolab/workflows/match/test_matches.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

struct Resumption;

struct TrainConfig {
  static constexpr int kDefaultRounds = 5;
  static constexpr std::int64_t kDefaultGames = 1000;

  std::string game;
  /// The best weights so far; any that it has are the first incumbent. A name that ends in
  /// `.safetensors` makes a network.
  std::string out;
  std::optional<int> rounds{};    ///< the total; with `time`, the default is as many as fit
  std::optional<Seconds> time{};  ///< ends the rounds; the final match is still played
  /// The default is `kDefaultTuningAgent`. For a network, its nodes grow with the rounds.
  std::optional<std::string> agent{};
  /// Self-play games in a round. The default is `kDefaultGames`, or for a network a growing number.
  std::optional<std::int64_t> games{};
  double explore = 0.05;  ///< the share of moves in self-play that are made at random
  int window = 4;         ///< the replay window: the rounds whose games a fit learns from
  double lambda = 0.7;    ///< the λ of TD(λ)
  double scores = 1;      ///< the share of search scores in the targets
  FitOptions fit{};
  Sprt sprt{.elo0 = 0, .elo1 = 30};  ///< the gating test, whose H1 promotes a candidate
  /// An SPRT still undecided after this many games rejects. The default is `kDefaultGames`, or for
  /// a network a fifth of the round's self-play if that is more.
  std::optional<std::int64_t> test_games{};
  std::optional<int> opening_plies{};
  std::string log = kDefaultLog;
  bool restart = false;  ///< begin anew, even if the log has this job
  std::optional<std::uint64_t> seed{};
  std::optional<int> threads{};

  /// The agent of the final match and of the calibration.
  [[nodiscard]] std::string final_agent() const { return agent.value_or(kDefaultTuningAgent); }
  [[nodiscard]] std::int64_t least_test_games() const { return test_games.value_or(kDefaultGames); }
};

struct TrainingRound {
  std::int64_t games = 0;  ///< the number of self-play games
  std::int64_t test_run = 0;
  TestResult test;                ///< the candidate's match against the incumbent
  std::optional<FitSummary> fit;  ///< missing in the logs of earlier releases
  double llr = 0;
  Sprt::Verdict verdict = Sprt::Verdict::kUndecided;
  bool is_new = false;  ///< false if the whole round was read from the log

  [[nodiscard]] bool accepted() const { return verdict == Sprt::Verdict::kH1; }
};

struct TrainResult {
  LoadedGame game;
  std::uint64_t seed = 0;
  Weights initial;
  PlayerRecord initial_player;
  std::vector<TrainingRound> rounds;
  /// The trained weights against the initial ones. It has no games if no candidate was promoted,
  /// and is missing after a stop.
  std::optional<TestResult> final_match;
  std::string out;
  Weights weights;  ///< the weights that `out` now holds
  bool stopped = false;
};

/// Learns weights by self-play, and promotes each round's fit only if it passes an SPRT. After a
/// stop, the same configuration continues from the log.
TrainResult train(const TrainConfig& config, const Runtime& runtime,
                  const Resumption* resumed = nullptr);

}  // namespace ludolab
