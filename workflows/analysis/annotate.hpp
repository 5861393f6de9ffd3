#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/selfplay/log/score_precision.hpp"
#include "ludolab/workflows/analysis/judge.hpp"
#include "ludolab/workflows/runtime.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

namespace setting {
inline constexpr RealSetting kThreshold{"--threshold", {kLeastLoss, 1}};
}  // namespace setting

struct AnnotateConfig {
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run;
  std::string agent = "auto:nodes=100000";
  double threshold = 0.15;            ///< the least loss of expected result that is a blunder
  std::vector<std::int64_t> games;    ///< if not empty, only these are judged
  std::optional<std::string> player;  ///< only the games and moves of the agent with this name
  bool only_lost = false;             ///< only the games that it lost
  std::uint64_t seed = 0;
  std::optional<int> threads;
};

struct Blunder {
  std::int64_t game = 0;
  int ply = 0;  ///< how many came before it
  std::string agent;
  std::string position;
  std::string move;
  std::string best;
  double score = 0;  ///< the judge's, with the best move
  double loss = 0;
  PlyRecord search;     ///< what the agent itself saw
  std::string command;  ///< asks the agent for this move again or, if it cannot be run, the judge
};

struct PlayerLosses {
  std::string name;
  std::int64_t moves = 0;  ///< that were judged
  std::int64_t blunders = 0;
  /// An integer, so that the order in which threads finish their games cannot change it.
  std::int64_t scaled_total_loss = 0;

  [[nodiscard]] double mean_loss() const {
    return static_cast<double>(scaled_total_loss) / kLoggedScoreScale / static_cast<double>(moves);
  }
};

struct AnnotateResult {
  std::int64_t run = 0;
  std::string judge;  ///< its spec
  std::int64_t games = 0;
  std::vector<Blunder> blunders;  ///< costliest first
  std::vector<PlayerLosses> players;
  bool stopped = false;
};

/// Judges a run's moves. The log keeps each game's judgements, for the report and for a later call
/// with the same judge.
AnnotateResult run_annotate(const AnnotateConfig& config, const Runtime& runtime);

}  // namespace ludolab
