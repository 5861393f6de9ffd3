#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ludolab/core/games/entropy/entropy.hpp"

namespace ludolab::entropy {

/// Indexes the n-tuple table of rows and columns. Two fillings share an index if they differ only
/// by a permutation of the colours or by reversal.
class Lines {
 public:
  static constexpr std::size_t kFillings = 2152;

  Lines();

  static const Lines& shared() {
    static const Lines lines;
    return lines;
  }

  /// Writes each filling with a letter for each colour, as in "AB.BA..".
  static std::vector<std::string> labels();

  /// Calls `visit(line, filling)` for each row and each column.
  template <class Visit>
  void for_each(const Chips& chips, int size, Visit&& visit) const {
    constexpr Cells kFirstColumn = 0x0101010101010101;
    constexpr Cells kColumnToByte = 0x0102040810204080;
    for (int line = 0; line < size; ++line) {
      std::size_t row = 0;
      std::size_t column = 0;
      for (int shift = 0; const Cells plane : chips.planes()) {
        row |= ((plane >> (line * kStride)) & 0xff) << shift;
        column |= ((((plane >> line) & kFirstColumn) * kColumnToByte) >> 56) << shift;
        shift += kMaxSize;
      }
      visit(line, fillings_[row]);
      visit(line, fillings_[column]);
    }
  }

 private:
  std::vector<std::uint16_t> fillings_;  ///< by the line's part of each plane
};

}  // namespace ludolab::entropy
