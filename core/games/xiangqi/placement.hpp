#pragma once

#include <cstdlib>

#include "ludolab/core/games/xiangqi/geometry.hpp"

namespace ludolab::xiangqi {

/// Whether a piece can ever reach the cell.
inline bool can_stand_on(Seat seat, Kind kind, int cell) {
  const int rank = rank_for(seat, cell);
  const int off_centre = std::abs(file_of(cell) - 4);
  const bool in_palace = rank <= 2 && off_centre <= 1;
  switch (kind) {
    case kGeneral:
      return in_palace;
    case kAdvisor:
      return in_palace && (rank + off_centre) % 2 == 1;
    case kElephant:
      return rank <= 4 && rank % 2 == 0 && (rank + off_centre) % 4 == 2;
    case kSoldier:
      return has_crossed(seat, cell) || (rank >= 3 && off_centre % 2 == 0);
    default:
      return true;
  }
}

}  // namespace ludolab::xiangqi
