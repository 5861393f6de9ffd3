#include "ludolab/core/games/tab/arrows.hpp"

namespace ludolab::tab {

std::vector<Arrow> track_arrows(const MoveGenerator& generator, State state, Seat seat) {
  const Track& track = generator.track();
  std::vector<Arrow> arrows;
  const auto add = [&](int from, int to) {
    arrows.push_back(
        {track.point_of(track.view(seat, from)), track.point_of(track.view(seat, to))});
  };
  for (int row = 0; row < track.rows(); ++row) {
    const int end = cell_at(row, track.columns() - 1);
    for (int cell = cell_at(row, 0); cell < end; ++cell) {
      add(cell, cell + 1);
    }
    // The turns at the end of a row differ for a stack that has invaded and one that has not.
    unsigned next_rows = 0;
    for (const int reach : {1, track.rows()}) {
      state.stacks[track.view(seat, end)] = Stack::of(1, reach);
      next_rows |= generator.rows_after(state, seat, end);
    }
    for_each_bit(next_rows, [&](int next) { add(end, cell_at(next, 0)); });
  }
  return arrows;
}

}  // namespace ludolab::tab
