#pragma once

#include <array>
#include <bit>

#include "ludolab/core/games/othello/kernels_portable.hpp"

namespace ludolab::othello {

inline constexpr Discs kCorners = 0x8100000000000081;
inline constexpr Discs kColumnA = 0x0101010101010101;
inline constexpr Discs kColumnH = kColumnA << 7;

// `Lanes` is a word or a vector of words.

template <class Lanes>
constexpr Lanes beside(Lanes cells) {
  return ((cells & ~kColumnH) << 1) | ((cells & ~kColumnA) >> 1);
}

/// The cells and their neighbours.
template <class Lanes>
constexpr Lanes around(Lanes cells) {
  const Lanes wide = cells | beside(cells);
  return wide | (wide << 8) | (wide >> 8);
}

/// Returns the cells of the set that have no neighbour in it.
template <class Lanes>
constexpr Lanes isolated(Lanes cells) {
  const Lanes wide = cells | beside(cells);
  return cells & ~(beside(cells) | (wide << 8) | (wide >> 8));
}

/// The neighbours of edge cells along their edges.
template <class Lanes>
constexpr Lanes along_edges(Lanes cells) {
  return (beside(cells) & ~kInnerRows) | (((cells << 8) | (cells >> 8)) & ~kInnerColumns);
}

/// The discs in an unbroken run along an edge from a corner.
constexpr Discs anchored_edges(Discs own) {
  Discs anchored = own & kCorners;
  for (Discs before = 0; anchored != before;) {
    before = anchored;
    anchored |= own & along_edges(before);
  }
  return anchored;
}

/// Returns the cells whose line in direction `kLine` has an empty cell, by a Kogge-Stone fill.
template <int kLine>
constexpr Discs on_open_lines(Discs empty) {
  constexpr int kShift = kLineShifts[kLine];
  // The cells on which a shift of 1, 2 and 4 steps up the line can end without wrapping.
  constexpr auto kArrivals = [] {
    std::array<Discs, 3> arrivals{};
    for (const Rays& rays : kRays) {
      arrivals[0] |= rays.up[kLine];
    }
    arrivals[1] = arrivals[0] & (arrivals[0] << kShift);
    arrivals[2] = arrivals[1] & (arrivals[1] << 2 * kShift);
    return arrivals;
  }();
  for (int round = 0; round < 3; ++round) {
    empty |= ((empty << (kShift << round)) & kArrivals[round]) |
             ((empty & kArrivals[round]) >> (kShift << round));
  }
  return empty;
}

/// Returns stable discs, which can never be flipped: each of their lines is full, or has the edge
/// or a stable disc right beside them. Some stable discs may be missed.
constexpr Discs stable_discs(Discs own, Discs empty) {
  const std::array<Discs, 4> open = {on_open_lines<0>(empty), on_open_lines<1>(empty),
                                     on_open_lines<2>(empty), on_open_lines<3>(empty)};
  Discs stable = 0;
  for (Discs before = kAllCells; stable != before;) {
    before = stable;
    stable = own;
    for (int line = 0; line < 4; ++line) {
      stable &= ~(open[line] & kLineInteriors[line]) | (before << kLineShifts[line]) |
                (before >> kLineShifts[line]);
    }
  }
  return stable;
}

}  // namespace ludolab::othello
