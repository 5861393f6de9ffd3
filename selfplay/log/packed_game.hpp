#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "ludolab/core/game_record.hpp"
#include "ludolab/stats/ply_summary.hpp"

namespace ludolab {

/// A finished game whose plies are reduced to what the log and the scoreboard need. The thread that
/// played or received it packs it, which takes most of the work and nine tenths of the bytes off
/// the one thread that logs.
class PackedGame {
 public:
  /// The log's columns that hold JSON.
  enum Column {
    kAgents,
    kWinners,
    kMoves,
    kMovers,
    kScores,
    kDepths,
    kNodes,
    kMicroseconds,
    kVisits,
    kTags,
    kPvs,
    kOwnScores,
    kColumns
  };

  explicit PackedGame(GameRecord game);

  /// It has no plies.
  [[nodiscard]] const GameRecord& record() const { return record_; }
  [[nodiscard]] const PlySummary& plies() const { return plies_; }
  /// Empty if the column is null.
  [[nodiscard]] std::string_view json(Column column) const {
    return std::string_view(json_).substr(starts_[column], starts_[column + 1] - starts_[column]);
  }

 private:
  PlySummary plies_;
  GameRecord record_;
  std::string json_;  ///< all columns, one after another
  std::array<std::size_t, kColumns + 1> starts_{};
};

}  // namespace ludolab
