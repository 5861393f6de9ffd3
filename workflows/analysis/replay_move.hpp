#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/workflows/runtime.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

struct ReplayConfig {
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run;
  std::int64_t game = 0;
  int ply = 0;                          ///< how many came before the move
  std::optional<std::string> agent;     ///< in place of the one that made the move
  std::optional<std::string> dialogue;  ///< a file that logs an engine's protocol traffic
};

struct ReplayResult {
  std::int64_t run = 0;
  std::string agent;
  std::string position;
  PlyRecord logged;  ///< without a move if the agent forfeited the game there
  PlyRecord replayed;
  int earlier_searches = 0;
  int earlier_differences = 0;  ///< those of them that chose another move than in the game
};

/// Says why the log alone cannot make this player's agent again, if it cannot.
std::optional<std::string> why_not_replayable(const LoggedRun& run, const PlayerRecord& player);

/// Asks an agent for one logged move again. It first repeats its earlier searches of that game,
/// since what those left in its tables often decides the move.
ReplayResult replay_move(const ReplayConfig& config, const Runtime& runtime);

}  // namespace ludolab
