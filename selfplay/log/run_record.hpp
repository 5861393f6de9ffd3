#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/spec.hpp"
#include "ludolab/eval/model_format.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/selfplay/schedule.hpp"
#include "ludolab/stats/ratings.hpp"
#include "ludolab/stats/sprt.hpp"

namespace ludolab {

inline constexpr std::string_view kSelfPlayRun = "selfplay";
inline constexpr std::string_view kTournamentRun = "tournament";
inline constexpr std::string_view kSpsaRun = "spsa";
inline constexpr std::string_view kImportRun = "import";

/// A run's place in training, SPSA, a study or a tournament of variants, or the file that it was
/// imported from.
struct JobStep {
  /// The match of what a job made against what it began with. Later steps may follow it.
  static constexpr int kFinalMatch = -1;

  std::string key;  ///< a hash of all that decides the job's results
  /// The run's place in the job, from 0, or `kFinalMatch`.
  int step = 0;
  std::string workflow;  ///< one of the names below
  /// The workflow's configuration, as a JSON object. A log of release 0.1 has only `args`.
  std::string config;
  std::vector<std::string> args;  ///< of the command that began the job, if there was one

  static constexpr std::string_view kTrain = "train";
  static constexpr std::string_view kSpsa = "spsa";
  static constexpr std::string_view kStudy = "study";
  static constexpr std::string_view kImport = "import";
  static constexpr std::string_view kVariants = "variants";
};

/// An agent that a sweep entered several times, as consecutive players.
struct SweptAgent {
  std::string name;                  ///< without the swept options
  int first = 0;                     ///< its first player
  int players = 0;                   ///< one for each combination of values
  std::vector<std::string> options;  ///< the players' specs have their values
};

/// A run's game among those that --vary made.
struct GameVariant {
  std::vector<Spec::Setting> options;  ///< those that were varied
  int count = 1;                       ///< of all the variants
};

/// How well a round's candidate predicts its data, as mean cross-entropies.
struct FitSummary {
  std::size_t positions = 0;
  double loss_before = 0;  ///< of the incumbent, on the held-out games
  double loss_after = 0;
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
  std::vector<SweptAgent> swept_agents;
  std::optional<GameVariant> variant;
  std::string command;
  std::string folder;  ///< that relative paths in the specs start from
  std::string version;
  std::string program_hash;
  std::string processor;
  std::optional<JobStep> job;
  std::optional<FitSummary> fit;  ///< in the test of a training round

  [[nodiscard]] Schedule schedule() const {
    return {seats, static_cast<int>(players.size()), settings};
  }
  /// The games in a row that are one sample of the players' strength. An import's rotations have
  /// no fixed size.
  [[nodiscard]] int rotation_size() const {
    return kind == kImportRun ? 0 : schedule().rotation_size();
  }

  /// Whether its standings are of the seats: in self-play, and for more names than a table can
  /// compare.
  [[nodiscard]] bool is_scored_by_seat() const {
    constexpr std::size_t kMostRows = 300;
    return players.size() == 1 || players.size() > kMostRows;
  }

  /// Who a row of its standings is. That is nobody for a seat which many players have had.
  [[nodiscard]] PlayerRecord player_of_row(int row) const {
    if (!is_scored_by_seat()) {
      return players[row];
    }
    return players.size() == 1 ? players.front() : PlayerRecord();
  }

  /// Returns, by player, the calibration that was applied to its logged scores.
  [[nodiscard]] std::vector<Calibration> calibrations() const {
    std::vector<Calibration> all;
    all.reserve(players.size());
    for (const PlayerRecord& player : players) {
      all.push_back(player.weights_bytes ? parse_header(*player.weights_bytes).calibration
                                         : Calibration());
    }
    return all;
  }

  /// Whether it is one of the runs of `tournament --vary`.
  [[nodiscard]] bool is_of_varied_tournament() const {
    return variant && job && job->workflow == JobStep::kVariants;
  }

  /// Whether only a verdict will end it.
  [[nodiscard]] bool is_open_ended() const { return sprt && settings.games >= kMostGames; }
};

/// What a file's header needs to know of its games' tags, in order of first appearance.
struct TagSummary {
  std::vector<std::string> names;
  std::vector<std::string> events;
  std::vector<std::string> years;  ///< an empty one stands for the games without a date
};

/// A run as it stands in a log.
struct LoggedRun : RunRecord {
  std::int64_t id = 0;
  std::int64_t games = 0;  ///< finished so far
  std::string started;     ///< in UTC
  std::string notes;       ///< a line for each change that it was resumed with
  /// Only an export fills this in, since that reads every game.
  TagSummary tags;
};

}  // namespace ludolab
