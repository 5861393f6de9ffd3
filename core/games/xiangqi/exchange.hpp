#pragma once

#include <array>

#include "ludolab/core/games/xiangqi/board.hpp"

namespace ludolab::xiangqi {

/// By kind, in hundredths of a soldier that has crossed the river. The general is never taken.
inline constexpr std::array<int, kGeneral + 1> kExchangeValues = {0,   900, 420, 400,
                                                                  100, 180, 180, 0};

/// Static exchange evaluation (SEE): whether a move gains at least `threshold`, if both sides then
/// capture on its cell with their least valuable piece for as long as that pays. Pins are ignored.
inline bool wins_exchange(const Board& board, Seat seat, int from, int to, int threshold) {
  // The balance is what the side that has just captured is above its threshold.
  int balance = kExchangeValues[board.at(to)] - threshold;
  if (balance < 0) {
    return false;
  }
  Cells occupied = board.occupied() | kGeometry.cell[to];
  for (Seat last = seat;; last = 1 - last) {
    const Kind taken = board.at(from);
    if (taken != kGeneral && balance >= kExchangeValues[taken]) {
      return last == seat;
    }
    occupied ^= kGeometry.cell[from];
    // A capture may give a cannon its screen or take it away, so the attackers are found afresh.
    const Cells attackers = board.attackers(1 - last, to, occupied);
    if (attackers == 0 || taken == kGeneral) {
      return (attackers == 0) == (last == seat);
    }
    balance = kExchangeValues[taken] - balance - 1;
    for (const Kind kind : {kSoldier, kAdvisor, kElephant, kHorse, kCannon, kChariot, kGeneral}) {
      if (const Cells least = attackers & board.pieces(1 - last, kind); least != 0) {
        from = lowest(least);
        break;
      }
    }
  }
}

}  // namespace ludolab::xiangqi
