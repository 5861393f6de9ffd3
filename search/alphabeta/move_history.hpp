#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/move_code.hpp"

namespace ludolab {

/// Move ordering from earlier cutoffs: one killer move for each ply and, optionally, the history
/// heuristic (Schaeffer, 1989). A `sign` is 1 for the searching seat and -1 for the others.
class MoveHistory {
 public:
  MoveHistory(std::size_t plies, bool keeps_history)
      : killers_(plies), history_(keeps_history ? 2 * kSlots : 0) {}

  void clear() {
    std::ranges::fill(killers_, std::nullopt);
    std::ranges::fill(history_, 0);
  }

  [[nodiscard]] bool keeps_history() const { return !history_.empty(); }

  [[nodiscard]] std::int32_t rank(AnyMove move, int prior, int ply, int sign) const {
    if (move == killers_[ply]) {
      return std::max(prior, kKillerRank);
    }
    return keeps_history() && prior < kCapturePrior ? prior + history_[slot_of(move, sign)] : prior;
  }

  void set_killer(int ply, AnyMove move) { killers_[ply] = move; }

  /// Gives a history bonus to a move that caused a cutoff, or a penalty to one that was tried
  /// before it.
  void record(AnyMove move, int sign, int depth, bool caused_cutoff) {
    std::int16_t& score = history_[slot_of(move, sign)];
    const int change = std::min(16 * depth * depth, kMaxScore / 8);
    score = static_cast<std::int16_t>(score + (caused_cutoff ? change : -change) -
                                      score * change / kMaxScore);
  }

 private:
  static constexpr int kSlotBits = 13;
  static constexpr std::size_t kSlots = std::size_t{1} << kSlotBits;
  static constexpr int kMaxScore = 1 << 14;
  /// A killer move ranks above every quiet move and below every capture.
  static constexpr std::int32_t kKillerRank = kCapturePrior - 1;

  static std::size_t slot_of(AnyMove move, int sign) {
    return ((static_cast<std::uint32_t>(move) * 0x9e3779b1U) >> (32 - kSlotBits)) +
           (sign > 0 ? 0 : kSlots);
  }

  std::vector<std::optional<AnyMove>> killers_;
  std::vector<std::int16_t> history_;
};

}  // namespace ludolab
