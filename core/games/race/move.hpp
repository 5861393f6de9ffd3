#pragma once

#include <cstdint>

#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// A chain of jumps is identified by its two ends.
struct Move {
  std::uint16_t from;  ///< a cell or, for a drop, `kHand` plus the army
  std::uint16_t to;

  friend bool operator==(Move, Move) = default;
};

inline constexpr int kHand = kMaxCells;
inline constexpr Move kPass = {0, 0};

constexpr Move move_of(int from, int to) {
  return {static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to)};
}

}  // namespace ludolab::race
