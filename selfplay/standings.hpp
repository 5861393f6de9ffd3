#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/selfplay/game_record.hpp"
#include "ludolab/selfplay/ratings.hpp"
#include "ludolab/selfplay/seen_hashes.hpp"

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

  explicit Standings(const std::vector<std::string>& names);

  /// `rows` has the row of each seat. A rotation is `rotation_size` games from an index that is a
  /// multiple of that; one that is never completed is not rated.
  void add(const GameRecord& game, const std::vector<int>& rows, int rotation_size);

  [[nodiscard]] std::int64_t games() const { return games_; }
  [[nodiscard]] std::int64_t distinct_games() const { return distinct_games_; }
  /// Rotations that had the same players and moves as an earlier one. They are no new evidence, so
  /// `samples` and `pair_counts` leave them out.
  [[nodiscard]] std::int64_t repeated_rotations() const { return repeated_rotations_; }
  /// How many games ended for each reason.
  [[nodiscard]] const std::map<std::string, std::int64_t>& endings() const { return endings_; }

  /// In the order of entry.
  [[nodiscard]] const std::vector<Standing>& rows() const { return rows_; }
  [[nodiscard]] const SampleCounts& samples() const { return samples_; }
  [[nodiscard]] const PairCounts& pair_counts() const { return pair_counts_; }
  [[nodiscard]] Ratings ratings() const { return {samples_, static_cast<int>(rows_.size())}; }

 private:
  void count_result(const GameRecord& game, const std::vector<int>& rows);
  void close_rotation();

  std::vector<Standing> rows_;
  std::int64_t games_ = 0;
  std::int64_t distinct_games_ = 0;
  std::int64_t repeated_rotations_ = 0;
  std::map<std::string, std::int64_t> endings_;
  Sample rotation_;
  std::uint64_t rotation_hash_ = 0;
  SampleCounts samples_;
  PairCounts pair_counts_{};
  SeenHashes seen_games_;
  SeenHashes seen_rotations_;
};

}  // namespace ludolab
