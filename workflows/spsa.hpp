#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/stats/spsa.hpp"
#include "ludolab/workflows/match/test_matches.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

struct Resumption;

struct SpsaConfig {
  std::string game;
  /// Each is NAME=START,MIN,MAX,STEP, for an option of the agent or a named weight.
  std::vector<std::string> parameters;
  std::string agent = kDefaultTuningAgent;
  std::int64_t games = 2000;
  /// The learning rate: how many STEPs one won game moves a value. The default depends on `games`.
  std::optional<double> rate{};
  /// The most games in the match of the final values against the starting ones.
  std::optional<std::int64_t> test_games{};
  std::optional<std::string> out{};  ///< for the weights, if any parameter is a weight
  std::optional<int> opening_plies{};
  std::string log = kDefaultLog;
  std::optional<std::string> dialogue{};  ///< a file that logs an engine's protocol traffic
  bool restart = false;                   ///< begin anew, even if the log has this job
  std::optional<std::uint64_t> seed{};
  std::optional<int> threads{};
};

struct SpsaResult {
  LoggedRun run;
  std::vector<SpsaParameter> parameters;
  std::vector<double> values;      ///< the tuned values, or the starting ones if they won
  std::optional<TestResult> test;  ///< the tuned values' match against the starting ones
  bool accepted = false;           ///< they lost neither that match nor one against `out`
  bool stopped = false;
};

/// Tunes an agent's parameters by SPSA. After a stop, the same configuration resumes from the log.
SpsaResult tune_by_spsa(const SpsaConfig& config, const Runtime& runtime,
                        const Resumption* resumed = nullptr);

}  // namespace ludolab
