#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/selfplay/ratings.hpp"
#include "ludolab/selfplay/schedule.hpp"
#include "ludolab/selfplay/sprt.hpp"

namespace ludolab {

inline constexpr std::string_view kSelfPlayRun = "selfplay";
inline constexpr std::string_view kTournamentRun = "tournament";
inline constexpr std::string_view kSpsaRun = "spsa";
inline constexpr std::string_view kImportRun = "import";

/// A run's place in training, SPSA or a study, or the file that it was imported from.
struct JobStep {
  std::string key;  ///< a hash of all that decides the job's results
  int step = 0;
  std::vector<std::string> args;  ///< of the job's command
};

/// What it takes to cite a run, to repeat it and to resume it.
struct RunRecord {
  std::string kind;
  std::string game;       ///< with the options that differ from their defaults
  std::string game_spec;  ///< with every option, or the text of a rule file
  int seats = 2;
  BatchSettings settings;
  std::vector<PlayerRecord> players;
  Anchor anchor;  ///< in self-play, a seat
  std::optional<Sprt> sprt;
  std::string sweep;  ///< the option that the first `swept` players differ in
  int swept = 0;
  std::string command;
  std::string folder;  ///< that relative paths in the specs start from
  std::string version;
  std::string program_hash;
  std::string processor;
  std::optional<JobStep> job;

  [[nodiscard]] Schedule schedule() const {
    return {seats, static_cast<int>(players.size()), settings};
  }
  /// The games in a row that are one sample of the players' strength.
  [[nodiscard]] int rotation_size() const {
    return kind == kImportRun ? 1 : schedule().rotation_size();
  }

  /// Whether its standings are of the seats: in self-play, and for more names than a table can
  /// compare.
  [[nodiscard]] bool is_scored_by_seat() const {
    constexpr std::size_t kMostRows = 300;
    return kind == kSelfPlayRun || players.size() > kMostRows;
  }

  /// Whether only a verdict will end it.
  [[nodiscard]] bool is_open_ended() const { return sprt && settings.games >= kMostGames; }
};

/// A run as it stands in a log.
struct LoggedRun : RunRecord {
  std::int64_t id = 0;
  std::int64_t games = 0;  ///< finished so far
  std::string started;     ///< in UTC
  std::string notes;       ///< a line for each change that it was resumed with
};

}  // namespace ludolab
