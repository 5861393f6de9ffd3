#pragma once

#include <span>

#include "ludolab/core/games/composed/geometry.hpp"

// Steps, rays and flood fills on whole sets of cells.

namespace ludolab::composed {

template <int kBits>
Bitboard<kBits> narrow(const WideCells& cells) {
  return Bitboard<kBits>::truncated(cells);
}

template <int kBits>
Bitboard<kBits> cell_or_none(int cell) {
  return cell == kNoCell ? Bitboard<kBits>() : Bitboard<kBits>::of(cell);
}

template <int kBits>
Bitboard<kBits> step(Bitboard<kBits> cells, const Shift& shift) {
  return (cells & narrow<kBits>(shift.sources)).shifted(shift.delta);
}

template <int kBits>
Bitboard<kBits> step(Bitboard<kBits> cells, std::span<const Shift> shifts) {
  Bitboard<kBits> reached;
  for (const Shift& shift : shifts) {
    reached |= step(cells, shift);
  }
  return reached;
}

template <int kBits>
Bitboard<kBits> step(Bitboard<kBits> cells, const Direction& direction) {
  const Bitboard<kBits> reached = step(cells, direction.shift);
  return direction.is_regular() ? reached : reached | step(cells, direction.other_shifts);
}

template <int kBits>
[[gnu::always_inline]] inline Bitboard<kBits> step(Bitboard<kBits> cells, const Ways& ways) {
  if (!ways.axes || ways.shifts.size() <= 2) {
    return step(cells, ways.shifts);
  }
  const Lanes lanes(cells);
  const Axes& axes = *ways.axes;
  return (((lanes & Lanes<kBits>::truncated(axes.rising)) << axes.deltas) |
          ((lanes & Lanes<kBits>::truncated(axes.falling)) >> axes.deltas))
      .merged();
}

/// Flood fill: `cells`, and all that `steps` reach from them within `among`.
template <int kBits, class Steps>
Bitboard<kBits> flood(Bitboard<kBits> cells, Bitboard<kBits> among, const Steps& steps) {
  for (Bitboard<kBits> frontier = cells; frontier.any(); cells |= frontier) {
    among -= frontier;
    frontier = step(frontier, steps) & among;
  }
  return cells;
}

template <int kBits>
[[gnu::noinline]] Bitboard<kBits> winding_sight(int cell, Bitboard<kBits> open,
                                                const Direction& direction) {
  return step(flood(Bitboard<kBits>::of(cell), open, direction), direction) &
         narrow<kBits>(direction.rays[cell]);
}

/// The cells that a slide from `cell` would pass, and the first one that is not `open`.
template <int kBits>
[[gnu::always_inline]] inline Bitboard<kBits> sight(int cell, Bitboard<kBits> open,
                                                    const Direction& direction) {
  using Cells = Bitboard<kBits>;
  const Cells ray = narrow<kBits>(direction.rays[cell]);
  if (!direction.is_regular()) {
    return winding_sight(cell, open, direction);
  }
  // The classical approach: remove the ray behind the nearest blocker. The last cell always blocks.
  const int delta = direction.shift.delta;
  const Cells blockers = (ray - open) | Cells::of(cell + delta * direction.lengths[cell]);
  return ray - narrow<kBits>(direction.rays[delta > 0 ? blockers.lowest() : blockers.highest()]);
}

template <int kBits>
Bitboard<kBits> sight(int cell, Bitboard<kBits> open, const Ways& ways) {
  Bitboard<kBits> seen;
  for (const Direction* direction : ways.directions) {
    seen |= sight(cell, open, *direction);
  }
  return seen;
}

/// Calls `test` with each connected group of `among` that has one of `cells`, until it returns
/// true.
template <int kBits, class Test>
bool any_group(Bitboard<kBits> cells, Bitboard<kBits> among, const Ways& ways, Test&& test) {
  for (cells &= among; cells.any();) {
    const Bitboard<kBits> group = flood(Bitboard<kBits>::of(cells.lowest()), among, ways);
    if (test(group)) {
      return true;
    }
    cells -= group;
  }
  return false;
}

template <int kBits>
[[gnu::noinline]] int count_groups(Bitboard<kBits> cells, const Ways& ways) {
  int groups = 0;
  any_group(cells, cells, ways, [&](Bitboard<kBits> /*group*/) {
    ++groups;
    return false;
  });
  return groups;
}

}  // namespace ludolab::composed
