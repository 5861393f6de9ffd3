#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/core/game.hpp"

namespace ludolab {

/// How often a move has caused a cutoff lately. Threads may lose each other's updates.
class HistoryScore {
 public:
  /// A score lies within this of 0.
  static constexpr int kMax = 1 << 14;

  [[nodiscard]] int value() const {
    return std::atomic_ref(score_).load(std::memory_order_relaxed);
  }

  /// Moves it this share of kMax of the way towards its upper limit, or else its lower one.
  void update(int change, bool upward) {
    const int score = value();
    std::atomic_ref(score_).store(
        static_cast<std::int16_t>(score + (upward ? change : -change) - score * change / kMax),
        std::memory_order_relaxed);
  }

 private:
  mutable std::int16_t score_ = 0;
};

/// The histories of one agent, which last for a whole game. Its threads share them: with their own,
/// they would order and reduce moves differently, and could use few of each other's results.
struct HistoryTables {
  static constexpr int kButterflyBits = 13;
  static constexpr std::uint32_t kRow = 2 * kMoveClasses;

  explicit HistoryTables(bool keeps_continuations)
      : butterfly(std::size_t{2} << kButterflyBits),
        continuations(keeps_continuations ? (kRow + 1) * kRow : 0) {}

  void clear() {
    std::ranges::fill(butterfly, HistoryScore());
    std::ranges::fill(continuations, HistoryScore());
  }

  std::vector<HistoryScore> butterfly;
  /// By the earlier move's class and the later one's. The last row follows no move.
  std::vector<HistoryScore> continuations;
};

}  // namespace ludolab
