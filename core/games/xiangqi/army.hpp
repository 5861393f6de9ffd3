#pragma once

#include <array>
#include <cstdint>
#include <numeric>

#include "ludolab/core/games/xiangqi/geometry.hpp"

namespace ludolab::xiangqi {

/// A piece list: the cells of one seat's pieces, each in a fixed slot for its kind. A loop over
/// slots has a known length, unlike one over a bitboard. Which of two like pieces has which slot
/// depends on the moves that led here, so no order of moves may follow from it.
class Army {
 public:
  /// The cell of a kind's piece, or kOffBoard. `index` is below the kind's kFullArmy.
  [[nodiscard]] int cell(Kind kind, int index) const { return cells_[kFirstSlots[kind] + index]; }
  [[nodiscard]] int count(Kind kind) const { return counts_[kind]; }

  /// Calls `visit(kind, cell)` for every slot, even that of a captured piece.
  template <class Visit>
  void for_each_slot(Visit&& visit) const {
    for (int kind = kChariot; kind <= kGeneral; ++kind) {
      for (int index = 0; index < kFullArmy[kind]; ++index) {
        visit(static_cast<Kind>(kind), cell(static_cast<Kind>(kind), index));
      }
    }
  }

  /// The kind must have a free slot.
  void add(Kind kind, int cell) {
    cells_[kFirstSlots[kind] + counts_[kind]++] = static_cast<std::uint8_t>(cell);
  }

  void move(int from, int to) {
    cells_ = cells_ == static_cast<std::uint8_t>(from) ? static_cast<std::uint8_t>(to) : cells_;
  }

  void remove(Kind kind, int cell) {
    move(cell, kOffBoard);
    --counts_[kind];
  }

 private:
  using Slots = std::uint8_t __attribute__((vector_size(16)));

  static constexpr auto kFirstSlots = [] {
    std::array<int, kFullArmy.size()> slots{};
    std::exclusive_scan(kFullArmy.begin(), kFullArmy.end(), slots.begin(), 0);
    return slots;
  }();

  Slots cells_ = Slots{} + kOffBoard;
  std::array<std::uint8_t, kGeneral + 1> counts_{};
};

}  // namespace ludolab::xiangqi
