#pragma once

#include <array>
#include <span>

#include "ludolab/core/games/composed/fills.hpp"

// Finds N in a row.

namespace ludolab::composed {

/// For each number up to `kMost`, the anchors of the lines that lack at most so many of `cells`.
template <int kMost, int kBits>
[[gnu::always_inline]] inline std::array<Lanes<kBits>, kMost + 1> lines_lacking(
    Bitboard<kBits> cells, const LinePattern& pattern) {
  std::array<Lanes<kBits>, kMost + 1> lacking;
  lacking.fill(Lanes<kBits>::truncated(pattern.anchors));
  Lanes<kBits> present(cells);
  lacking[0] &= present;
  for (const auto& [gap, reaches_cell] : pattern.gaps) {
    present = present >> gap;
    if (kBits == 64 || reaches_cell) {
      for (int count = kMost; count > 0; --count) {
        lacking[count] = lacking[count - 1] | (lacking[count] & present);
      }
      lacking[0] &= present;
    }
  }
  return lacking;
}

template <int kBits>
[[gnu::always_inline]] inline Lanes<kBits> cells_of_lines(Lanes<kBits> anchors,
                                                          const LinePattern& pattern) {
  Lanes<kBits> cells = anchors;
  for (const auto& [gap, reaches_cell] : pattern.gaps) {
    anchors = anchors << gap;
    if (kBits == 64 || reaches_cell) {
      cells |= anchors;
    }
  }
  return cells;
}

template <int kBits>
bool has_line(Bitboard<kBits> cells, std::span<const LinePattern> patterns) {
  for (const LinePattern& pattern : patterns) {  // NOLINT(readability-use-anyofallof): it unrolls
    if (lines_lacking<0>(cells, pattern)[0].any()) {
      return true;
    }
  }
  return false;
}

template <int kBits>
Bitboard<kBits> cells_in_lines(Bitboard<kBits> cells, std::span<const LinePattern> patterns) {
  Lanes<kBits> lined;
  for (const LinePattern& pattern : patterns) {
    lined |= cells_of_lines(lines_lacking<0>(cells, pattern)[0], pattern);
  }
  return lined.merged();
}

/// The cells that would lie in a line if they were added to `cells`.
template <int kBits>
Bitboard<kBits> completing(Bitboard<kBits> cells, std::span<const LinePattern> patterns) {
  Lanes<kBits> found;
  for (const LinePattern& pattern : patterns) {
    const auto [full, nearly_full] = lines_lacking<1>(cells, pattern);
    found |= (cells_of_lines(nearly_full, pattern) - Lanes(cells)) | cells_of_lines(full, pattern);
  }
  return found.merged();
}

}  // namespace ludolab::composed
