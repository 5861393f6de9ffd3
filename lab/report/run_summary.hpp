#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/core/picture.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab::lab {

/// Everything that a report needs from a run, gathered in one pass. Its size is bounded, however
/// many games the run has.
struct RunSummary {
  /// `requested` has the indexes of games to keep in addition to the sample.
  RunSummary(const Registry& registry, LogReader& log, const LoggedRun& logged,
             const std::set<std::int64_t>& requested = {});

  LoggedRun run;
  LoadedGame game;
  std::vector<Spot> llr;  ///< the SPRT's log-likelihood ratio against the games played
  std::map<std::int64_t, std::int64_t> lengths;
  std::vector<GameRecord> sample;  ///< spread evenly over the run
  /// Those that were requested, and then those with the costliest blunders.
  std::vector<GameRecord> requested_games;
  std::map<std::int64_t, Annotation> annotations;  ///< of the games above, by index
  Scoreboard board;

 private:
  void take(const GameRecord& record, const Scoreboard& so_far);

  std::int64_t sample_step_ = 1;
};

}  // namespace ludolab::lab
