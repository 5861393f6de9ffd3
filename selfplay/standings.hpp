#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "ludolab/selfplay/game_record.hpp"
#include "ludolab/selfplay/ratings.hpp"

namespace ludolab {

/// One row of a table. A player with several seats in a game has played it once.
struct Standing {
  std::string name;
  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t forfeits = 0;
  double points = 0;
  std::int64_t moves = 0;
  double nodes = 0;
  double seconds = 0;
  Rating rating;

  [[nodiscard]] double score() const { return mean(points, games); }
  [[nodiscard]] double nodes_per_move() const { return mean(nodes, moves); }
  [[nodiscard]] double seconds_per_move() const { return mean(seconds, moves); }

 private:
  static double mean(double sum, std::int64_t count) {
    return count == 0 ? 0 : sum / static_cast<double>(count);
  }
};

/// Adds up a run's games as they come, in order.
class Standings {
 public:
  /// A row for each player.
  static Standings of_players(const std::vector<std::string>& names, int rotation_size);
  /// A row for each seat, which in self-play shows what a seat is worth.
  static Standings of_seats(int seats);

  void add(const GameRecord& game);

  [[nodiscard]] std::int64_t games() const { return games_; }
  [[nodiscard]] std::int64_t distinct_games() const { return std::ssize(seen_games_); }
  /// Rotations that had the same players and moves as an earlier one. Ratings leave them out.
  [[nodiscard]] std::int64_t repeated_rotations() const { return repeated_rotations_; }
  /// How many games ended for each reason.
  [[nodiscard]] const std::map<std::string, std::int64_t>& endings() const { return endings_; }

  /// In the order of entry, with the last row rated 0.
  [[nodiscard]] std::vector<Standing> rows() const;

 private:
  Standings(const std::vector<std::string>& names, int rotation_size, bool by_seat);

  void count_result(const GameRecord& game, const std::vector<int>& rows);
  void close_rotation();

  std::vector<Standing> rows_;
  int rotation_size_;
  bool by_seat_;
  std::int64_t games_ = 0;
  std::int64_t repeated_rotations_ = 0;
  std::map<std::string, std::int64_t> endings_;
  Sample rotation_;
  std::uint64_t rotation_hash_ = 0;
  SampleCounts samples_;
  std::unordered_set<std::uint64_t> seen_games_;
  std::unordered_set<std::uint64_t> seen_rotations_;
};

}  // namespace ludolab
