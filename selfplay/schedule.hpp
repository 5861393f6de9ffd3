#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/batch_settings.hpp"

namespace ludolab {

/// Who sits where in each game of a run.
///
/// With two seats a round has a rotation of two games for each pair of players. With more, it is
/// one rotation of all the players, in a new order each round so that their neighbours change.
/// In a gauntlet each challenger is paired with each other player, and the two fill all seats.
/// Self-play is the case of one player.
class Schedule {
 public:
  /// The number of games is rounded up to whole rounds.
  Schedule(int seats, int players, const BatchSettings& settings);

  [[nodiscard]] std::int64_t games() const { return games_; }
  [[nodiscard]] std::int64_t rounds() const { return games_ / round_size_; }
  [[nodiscard]] int rotation_size() const { return rotation_size_; }
  [[nodiscard]] Slot slot(std::int64_t index) const;

 private:
  [[nodiscard]] std::vector<int> seating_order(std::int64_t rotation) const;

  int seats_;
  int players_;
  std::uint64_t seed_;
  std::vector<std::pair<int, int>> pairs_;
  int rotation_size_;
  std::int64_t round_size_;
  std::int64_t games_;
};

}  // namespace ludolab
