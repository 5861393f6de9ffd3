#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/workflows/fit/fit_options.hpp"
#include "ludolab/workflows/fit/regression.hpp"
#include "ludolab/workflows/match/test_matches.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

struct FitConfig {
  enum class Method {
    kAuto,      ///< TD(λ) targets if the games have search scores, and otherwise results
    kLogistic,  ///< Texel tuning on the games' results
    kTd,        ///< TD(λ) targets
  };

  static constexpr double kDefaultLambda = 0.7;
  static constexpr IntegerSetting kBootstrap{"--bootstrap", {10, 10'000}};

  std::string game;
  std::string out;  ///< the weights file to write
  Method method = Method::kAuto;
  /// The run to fit to, of any kind. The default is the game's self-play, or else its imports.
  std::optional<std::int64_t> run{};
  FitOptions fit{};
  int steps = 18;  ///< the most L-BFGS iterations when fitting the tables

  /// The share of the agents' scores in the targets. The default is 1 for `kAuto`, and else 0.
  std::optional<double> scores{};
  std::optional<double> lambda{};
  bool margins = false;  ///< targets use the final margin rather than win or loss
  bool exact = false;    ///< the solver labels the endgames that it solves quickly

  /// The most games in the match against the starting weights. With 0, the fitted weights are
  /// written untested and uncalibrated.
  std::int64_t test_games = kDefaultTestGames;
  /// The agent for that match. The default is the log's own agent, with at most 1000 nodes.
  std::optional<std::string> agent{};
  std::optional<int> opening_plies{};
  std::string log = kDefaultLog;
  std::optional<std::uint64_t> seed{};  ///< the default is 0
  std::optional<int> threads{};
  /// The resamples of a cluster bootstrap, which then gives the standard errors in place of the
  /// sandwich estimator.
  std::optional<int> bootstrap{};

  /// Throws an InputError for a setting that is out of range or would have no effect.
  void check() const;
  /// Throws an InputError for a setting that does not suit the game.
  void check_for(const LoadedGame& loaded, const Runtime& runtime) const;
  [[nodiscard]] LabelSettings labels_for(LogReader& reader, std::span<const LoggedRun> runs) const;
};

/// Fitted weights, and the data that they were fitted to.
struct FittedWeights {
  Weights weights;
  Regression regression;
  bool is_td = false;
  std::vector<std::int64_t> runs;
  std::string source;  ///< the runs and the log, in words
  std::int64_t fitted_games = 0;
  std::int64_t held_out_games = 0;
  std::int64_t skipped_games = 0;  ///< repeated or unfinished
};

struct FitResult : FittedWeights {
  /// Which weights `out` holds after the fit.
  enum class Output {
    kFitted,
    kStrongerKept,  ///< its previous weights, which beat the fitted ones
    kKept,          ///< its previous weights, since the fitted ones lost to the starting ones
    kInitial,       ///< the starting weights, which beat the fitted ones
  };

  LoadedGame game;
  Weights initial;
  std::string initial_name;
  PlayerRecord opponent;           ///< the agent of the match, with the starting weights
  std::optional<TestResult> test;  ///< the fitted weights' match against the starting ones
  Output output = Output::kFitted;
};

/// Fits an evaluation's weights to logged games, tests them in a match, and writes the winner. A
/// stop throws Interrupted, and nothing is written.
FitResult fit_weights(const FitConfig& config, const Runtime& runtime);

}  // namespace ludolab
