#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "ludolab/core/bits.hpp"

namespace ludolab::othello {

/// Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
using Discs = std::uint64_t;

inline constexpr Discs kAllCells = ~Discs{0};
inline constexpr Discs kInnerColumns = 0x7e7e7e7e7e7e7e7e;
inline constexpr Discs kInnerRows = 0x00ffffffffffff00;
inline constexpr Discs kInnerCells = kInnerColumns & kInnerRows;

/// The four lines through a cell: how far a step shifts, and the cells that have a neighbour on
/// both sides. Only discs there can be flipped along the line, so masking them stops wrapping.
inline constexpr std::array<std::uint64_t, 4> kLineShifts = {1, 7, 8, 9};
inline constexpr std::array<Discs, 4> kLineInteriors = {kInnerColumns, kInnerCells, kInnerRows,
                                                        kInnerCells};

/// The rays from a cell along its four lines, towards higher and lower bits.
struct alignas(64) Rays {
  std::array<Discs, 4> up;
  std::array<Discs, 4> down;
};

inline constexpr std::array<Rays, 64> kRays = [] {
  constexpr std::array<std::array<int, 2>, 4> kSteps = {{{1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
  std::array<Rays, 64> rays{};
  for (int cell = 0; cell < 64; ++cell) {
    for (int line = 0; line < 4; ++line) {
      const auto [across, along] = kSteps[line];
      for (int column = cell % 8 + across, row = cell / 8 + along;
           column >= 0 && column < 8 && row < 8; column += across, row += along) {
        rays[cell].up[line] |= Discs{1} << (row * 8 + column);
        rays[row * 8 + column].down[line] |= Discs{1} << cell;
      }
    }
  }
  return rays;
}();

/// A parallel-prefix (Kogge-Stone) fill in one direction: returns each run of `bridge` that starts
/// beside a disc of `from`. Runs are at most six long, so two single steps and two double steps
/// suffice. `Lanes` is a word or a vector of words, so that every kernel shares this code.
template <class Lanes, class Step, class DoubleStep>
Lanes runs_from(Lanes from, Lanes bridge, Step step, DoubleStep double_step) {
  const Lanes pairs = bridge & step(bridge);
  Lanes run = bridge & step(from);
  run |= bridge & step(run);
  run |= pairs & double_step(run);
  run |= pairs & double_step(run);
  return run;
}

/// Runs the fill of `runs_from` towards lower bits.
template <class Lanes, class Shift>
[[gnu::always_inline]] inline Lanes runs_down(Lanes from, Lanes bridge, Shift shift) {
  return runs_from(
      from, bridge, [&](Lanes set) { return set >> shift; },
      [&](Lanes set) { return set >> (shift + shift); });
}

/// Returns the cells just past the runs of `bridge` from `from`, in both directions of a line.
template <class Lanes, class Shift>
[[gnu::always_inline]] inline Lanes past_runs_both_ways(Lanes from, Lanes bridge, Shift shift) {
  const Lanes up = runs_from(
      from, bridge, [&](Lanes set) { return set << shift; },
      [&](Lanes set) { return set << (shift + shift); });
  return (up << shift) | (runs_down(from, bridge, shift) >> shift);
}

/// Generates the legal moves of one board in each lane.
template <class Lanes>
[[gnu::always_inline]] inline Lanes moves_by_lane(Lanes own, Lanes enemy) {
  // Up a row, the carry of an addition runs through the bridge.
  const Lanes bridge = enemy & kInnerColumns;
  Lanes ends = (bridge + ((own + own) & bridge)) | (runs_down(own, bridge, 1) >> 1);
#pragma GCC unroll 3
  for (int line = 1; line < 4; ++line) {
    ends |= past_runs_both_ways(own, enemy & kLineInteriors[line], kLineShifts[line]);
  }
  return ends & ~(own | enemy);
}

/// The scalar kernel, which runs on any processor. The SIMD kernels are tested against it.
struct PortableKernel {
  static Discs moves(Discs own, Discs enemy) { return moves_by_lane(own, enemy); }

  /// If the nearest cell of a ray without an enemy disc is the mover's, all the discs before it
  /// flip.
  static Discs flips(Discs own, Discs enemy, int cell) {
    Discs flipped = 0;
    for (const Discs ray : kRays[cell].up) {
      const Discs stops = ray & ~enemy;
      const Discs anchor = stops & -stops & own;
      flipped |= anchor != 0 ? ray & (anchor - 1) : 0;
    }
    for (const Discs ray : kRays[cell].down) {
      const Discs stops = ray & ~enemy;
      const Discs anchor = (Discs{1} << highest_bit(stops | 1)) & stops & own;
      flipped |= ray & (-anchor << 1);
    }
    return flipped;
  }
};

}  // namespace ludolab::othello
