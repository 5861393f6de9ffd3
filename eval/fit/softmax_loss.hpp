#pragma once

#include <algorithm>
#include <cmath>

#include "ludolab/core/game.hpp"

namespace ludolab {

/// Replaces the seats' strengths by their softmax, and returns its cross-entropy with the targets,
/// which `target(seat)` gives.
template <class Target>
double softmax_loss(SeatValues& strengths, int seats, Target target) {
  const double top = *std::max_element(strengths.begin(), strengths.begin() + seats);
  double loss = 0;
  double total = 0;
  for (Seat seat = 0; seat < seats; ++seat) {
    loss += target(seat) * (top - strengths[seat]);
    strengths[seat] = strengths[seat] == top ? 1 : std::exp(strengths[seat] - top);
    total += strengths[seat];
  }
  for (Seat seat = 0; seat < seats; ++seat) {
    strengths[seat] /= total;
  }
  return loss + std::log(total);
}

}  // namespace ludolab
