#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/core/any_game.hpp"

namespace ludolab {

/// A shard of training data for a network: some games as their moves and targets. A position takes
/// four bytes, and two for each seat after the first, because its inputs are computed again
/// whenever it is used.
class GameShard {
 public:
  explicit GameShard(int seats) : seats_(seats) {}

  /// `start` is a position's text, or empty for the game's own start. There is a target for the
  /// position before each move, or none for a position that is not to be learnt.
  void add(const std::string& start, std::span<const AnyMove> moves,
           std::span<const std::optional<SeatValues>> targets);
  void shrink_to_fit();

  [[nodiscard]] std::size_t games() const { return starts_.size(); }
  /// The positions that have a target.
  [[nodiscard]] std::size_t positions() const { return positions_; }
  /// A hash of the moves and the targets, which tells one set of data from another.
  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] const std::string& start(std::size_t game) const { return starts_[game]; }
  [[nodiscard]] std::span<const AnyMove> moves(std::size_t game) const {
    return std::span(moves_).subspan(first_plies_[game],
                                     first_plies_[game + 1] - first_plies_[game]);
  }
  [[nodiscard]] std::optional<SeatValues> targets(std::size_t game, std::size_t ply) const;

 private:
  static constexpr std::uint16_t kNoTarget = UINT16_MAX;
  static constexpr double kWholePoint = UINT16_MAX - 1;

  int seats_;
  std::size_t positions_ = 0;
  std::vector<std::string> starts_;
  std::vector<std::uint32_t> first_plies_ = {0};
  std::vector<AnyMove> moves_;
  std::vector<std::uint16_t> targets_;  ///< by ply, for every seat but the first
};

/// The shards of one data set, which must outlive the list.
using GameShards = std::vector<const GameShard*>;

}  // namespace ludolab
