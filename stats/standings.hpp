#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/stats/ply_summary.hpp"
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

/// One row of the standings. A game counts once for a player, however many seats the player had.
struct Standing : Tally {
  std::string name;
  std::map<std::string, std::int64_t> faults;  ///< its forfeits, by reason
  double points = 0;
  std::int64_t moves = 0;
  double nodes = 0;
  double seconds = 0;
  /// The head-to-head results by opponent. A win is a game in which this player took more points
  /// than the opponent.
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

/// Accumulates results in game order, in memory that doesn't grow with the number of games.
class Standings {
 public:
  /// Pentanomial counts: the game pairs in which the first row scored 0, 1/2, 1, 3/2 and 2 points.
  using PairCounts = std::array<double, 5>;

  /// Set `pools_runs` if the games come from several runs, which may have had the same seed.
  explicit Standings(const std::vector<std::string>& names, bool pools_runs = false);

  /// `rows` has the row of each seat. A rotation ends after `rotation_size` games, or when a game
  /// of another rotation is added.
  void add(const GameRecord& game, const std::vector<int>& rows, int rotation_size) {
    add(game, PlySummary::of(game), rows, rotation_size);
  }
  /// The same, without reading the game's own plies.
  void add(const GameRecord& game, const PlySummary& plies, const std::vector<int>& rows,
           int rotation_size);
  /// Ends the rotation that is under way, if there is one.
  void close_rotation();

  [[nodiscard]] std::int64_t games() const { return games_; }
  [[nodiscard]] std::int64_t distinct_games() const { return distinct_games_; }
  /// The number of forced repeats. They count in every score and rating, but narrow no confidence
  /// interval.
  [[nodiscard]] std::int64_t repeated_rotations() const { return samples_.forced_repeats(); }
  /// Kish's design effect: the number of rotations that are worth one independent rotation.
  [[nodiscard]] double design_effect() const { return samples_.total().design_effect(); }
  /// How many games ended for each reason.
  [[nodiscard]] const std::map<std::string, std::int64_t>& endings() const { return endings_; }

  /// The rows, in the order of the constructor's names.
  [[nodiscard]] const std::vector<Standing>& rows() const { return rows_; }
  /// Includes the unfinished rotation, so that every game is rated.
  [[nodiscard]] SampleCounts samples() const;
  /// The pentanomial counts for an SPRT: all pairs up to the last that was not a forced repeat,
  /// divided by the design effect.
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
  void add_to_rotation(const GameRecord& game, const PlySummary& plies, const RatedGame& rated);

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
