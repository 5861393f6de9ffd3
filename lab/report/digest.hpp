#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/core/picture.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab::lab {

/// All that a report needs of a run, from one pass over its games. Its size is bounded, however
/// many there are.
struct Digest {
  /// `asked` are the indices of games to keep in any case.
  Digest(const Registry& registry, LogReader& log, const LoggedRun& logged,
         const std::set<std::int64_t>& asked = {});

  LoggedRun run;
  LoadedGame game;
  std::vector<Spot> llr;  ///< by games played, with an SPRT
  std::map<std::int64_t, std::int64_t> lengths;
  std::vector<GameRecord> sample;  ///< spread evenly over the run
  std::vector<GameRecord> asked_games;
  Scoreboard board;

 private:
  void take(const GameRecord& record, const Scoreboard& so_far);

  std::int64_t sample_step_ = 1;
};

}  // namespace ludolab::lab
