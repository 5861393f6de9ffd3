#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/workflows/fit/fit.hpp"

namespace ludolab {

struct AblationConfig {
  /// As a name in `without`, this stands for all of the game's tables.
  static constexpr std::string_view kAllTables = "tables";

  /// How to fit. `out` must be empty, and each match has exactly `test_games`.
  FitConfig fit;
  /// What each refit leaves out: a feature, a table, or several names joined by '+'. A comma also
  /// separates refits. The default is each feature, each table, and all the tables.
  std::vector<std::string> without{};

  /// Throws an InputError for a setting that is out of range or would have no effect.
  void check() const;
};

/// How a refit without some features compares with the full fit.
struct Ablation {
  std::string without;
  LossChange loss;                 ///< on the held-out games
  std::optional<TestResult> test;  ///< the refit's match against the full fit

  /// Whether the match has a clear winner that the loss does not clearly favour. The Elo may then
  /// come from tiny weights that break ties between moves, and not from the feature.
  [[nodiscard]] bool is_unexplained() const;
};

struct AblationResult {
  std::string game;
  std::vector<std::int64_t> runs;
  std::string source;  ///< the runs and the log, in words
  bool is_td = false;
  std::int64_t fitted_games = 0;
  std::int64_t held_out_games = 0;
  double loss = 0;                  ///< of the full fit, on the held-out games
  std::string agent;                ///< that of the matches, if there were any
  std::vector<Ablation> ablations;  ///< the greatest rise in loss first
  std::vector<std::string> unused;  ///< not refitted, since they have no effect in these games
  bool stopped = false;             ///< if so, some ablations are missing
};

/// Fits linear weights to logged games, and then again without each feature in turn. It writes
/// nothing. A stop before the full fit has ended throws Interrupted.
AblationResult ablate_features(const AblationConfig& config, const Runtime& runtime);

}  // namespace ludolab
