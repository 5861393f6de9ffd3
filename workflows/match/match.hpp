#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"
#include "ludolab/workflows/runtime.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

/// A tournament, or self-play.
struct MatchConfig {
  /// A parameter sweep: an agent enters once for each value of one option.
  struct Sweep {
    std::string option;
    std::vector<std::string> values;
    /// Each is `all`, a place in the list from 1, a name or a kind. The default is the first agent.
    std::vector<std::string> agents{};
  };

  std::string game;                 ///< NAME[:option=value,...], or the path of a rule file
  std::vector<std::string> agents;  ///< self-play takes one, by default `auto`
  /// Rounded up to whole rotations of the seats. The default is 100, or no cap with an SPRT.
  std::optional<std::int64_t> games{};
  double explore = 0;  ///< the share of moves made at random

  // These five are for tournaments.
  bool gauntlet = false;        ///< the first agent plays each of the others
  std::vector<Sweep> sweeps{};  ///< several sweeps of one agent make a grid
  /// Each is OPTION=A,B,... for the game, and several make a grid. Each variant is a run.
  std::vector<std::string> vary{};
  std::optional<std::string> anchor{};  ///< NAME[=ELO]; the default is the last agent, at 0
  std::optional<Sprt> sprt{};

  std::optional<std::string> tc{};     ///< the clock of each agent that has none of its own
  std::optional<Seconds> margin{};     ///< the allowed overrun of a clock or an engine's time
  std::optional<int> opening_plies{};  ///< the default depends on the game
  std::optional<std::string> book{};   ///< a file of openings, in place of random plies
  bool shuffle_book = false;
  int max_plies = BatchSettings().max_plies;
  Adjudication adjudication{};

  std::string log = kDefaultLog;
  std::optional<std::string> dialogue{};  ///< a file that logs the engines' protocol traffic
  std::optional<std::uint64_t> seed{};    ///< the default is a fresh one
  std::optional<int> threads{};           ///< the default is all cores
};

struct MatchResult {
  std::string log;
  std::int64_t id = 0;  ///< the run's id in the log
  RunRecord run;
  Scoreboard board;  ///< the standings, the ratings and the SPRT's verdict
  double seconds = 0;
  bool stopped = false;  ///< `resume` plays the rest
  /// With `vary`, the members above describe the last variant that was begun, and this the others.
  std::vector<MatchResult> earlier_variants{};
};

// Both log their games as new runs. They throw an InputError, before they touch the log, for a
// wrong configuration.
MatchResult run_tournament(const MatchConfig& config, const Runtime& runtime);
MatchResult run_selfplay(const MatchConfig& config, const Runtime& runtime);

/// Returns the advice that ends a message about a run that stopped after `games` games.
std::string how_to_resume(const std::string& log, std::int64_t run, std::int64_t games);

}  // namespace ludolab
