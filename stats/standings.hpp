#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/stats/ratings.hpp"
#include "ludolab/stats/sample_counter.hpp"
#include "ludolab/util/seen_hashes.hpp"

namespace ludolab {

struct Tally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  [[nodiscard]] std::int64_t games() const { return wins + draws + losses; }
};

/// One row of a table. A player with several seats in a game has played it once.
struct Standing : Tally {
  std::string name;
  std::map<std::string, std::int64_t> faults;  ///< its forfeits, by reason
  double points = 0;
  std::int64_t moves = 0;
  double nodes = 0;
  double seconds = 0;
  /// By opponent: the games in which this one took more points than it, as many, and fewer.
  std::vector<Tally> against;

  [[nodiscard]] std::int64_t forfeits() const;
  [[nodiscard]] double score() const { return mean(points, games()); }
  [[nodiscard]] double nodes_per_move() const { return mean(nodes, moves); }
  [[nodiscard]] double seconds_per_move() const { return mean(seconds, moves); }

 private:
  static double mean(double sum, std::int64_t count) {
    return count == 0 ? 0 : sum / static_cast<double>(count);
  }
};

/// Adds up games as they come, in order, in memory that doesn't grow with their number.
class Standings {
 public:
  /// The rotations of two games in which the first row scored 0, 1/2, 1, 3/2 and 2.
  using PairCounts = std::array<double, 5>;

  /// `pools_runs` if the games come from several runs, which may have had the same seed.
  explicit Standings(const std::vector<std::string>& names, bool pools_runs = false);

  /// `rows` has the row of each seat. A rotation ends after `rotation_size` games, or when a game
  /// of another comes.
  void add(const GameRecord& game, const std::vector<int>& rows, int rotation_size);
  /// Ends the rotation that is under way, if there is one.
  void close_rotation();

  [[nodiscard]] std::int64_t games() const { return games_; }
  [[nodiscard]] std::int64_t distinct_games() const { return distinct_games_; }
  /// Rotations that had to repeat an earlier one. They count in every score and rating, but make
  /// none more certain.
  [[nodiscard]] std::int64_t repeated_rotations() const { return samples_.forced_repeats(); }
  /// How many rotations tell as much as one independent rotation would.
  [[nodiscard]] double design_effect() const { return samples_.total().design_effect(); }
  /// How many games ended for each reason.
  [[nodiscard]] const std::map<std::string, std::int64_t>& endings() const { return endings_; }

  /// In the order of entry.
  [[nodiscard]] const std::vector<Standing>& rows() const { return rows_; }
  /// With the rotation that is under way, so that every game is rated.
  [[nodiscard]] SampleCounts samples() const;
  /// The evidence for an SPRT: all pairs up to the last that was no forced repeat, divided by the
  /// design effect.
  [[nodiscard]] const PairCounts& pair_counts() const { return pair_counts_; }
  /// The games since the effective sample size last grew.
  [[nodiscard]] std::int64_t stale_games() const { return games_ - games_at_last_evidence_; }
  [[nodiscard]] Ratings ratings() const { return {samples(), static_cast<int>(rows_.size())}; }

 private:
  /// The games of the rotation that is under way.
  struct OpenRotation {
    std::int64_t number = 0;
    Sample games;
    SampleCounter::Identity identity;
  };

  void count_result(const GameRecord& game, const RatedGame& rated);
  void add_to_rotation(const GameRecord& game, const RatedGame& rated);

  std::vector<Standing> rows_;
  bool pools_runs_;
  std::int64_t games_ = 0;
  std::int64_t distinct_games_ = 0;
  std::int64_t games_at_last_evidence_ = 0;
  double largest_effective_size_ = 0;
  std::map<std::string, std::int64_t> endings_;
  OpenRotation rotation_;
  SampleCounter samples_;
  PairCounts all_pairs_{};
  PairCounts pair_counts_{};
  SeenHashes seen_games_;
};

}  // namespace ludolab
