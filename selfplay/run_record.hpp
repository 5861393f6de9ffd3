#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/batch.hpp"

namespace ludolab {

inline constexpr std::string_view kSelfPlayRun = "selfplay";
inline constexpr std::string_view kTournamentRun = "tournament";

/// What it takes to cite a run and to repeat it.
struct RunRecord {
  std::string kind;
  std::string game;       ///< with the options that differ from their defaults
  std::string game_spec;  ///< with every option
  BatchSettings settings;
  std::vector<PlayerRecord> players;
  std::string command;
  std::string version;
  std::string processor;
};

/// A run as it stands in a log.
struct LoggedRun : RunRecord {
  std::int64_t id = 0;
  std::int64_t games = 0;  ///< finished so far
  std::string started;     ///< in UTC
};

}  // namespace ludolab
