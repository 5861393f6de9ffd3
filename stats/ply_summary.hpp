#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "ludolab/core/game_record.hpp"

namespace ludolab {

/// All that the standings need to know about a game's plies.
struct PlySummary {
  /// Sums over the moves that one seat made after the opening.
  struct Effort {
    std::int64_t moves = 0;
    double nodes = 0;
    double microseconds = 0;
  };

  static PlySummary of(const GameRecord& game);

  std::uint64_t moves_hash = 0;
  std::optional<std::uint64_t> opening_hash;
  std::array<Effort, kMaxSeats> efforts;
};

}  // namespace ludolab
