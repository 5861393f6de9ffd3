#pragma once

#include "ludolab/core/notation.hpp"

namespace ludolab {

inline constexpr int kSquareSymmetries = 8;

/// A point's image under a rotation or reflection of a square board. Symmetry 0 is the identity.
constexpr Point square_image(Point point, int symmetry, int size) {
  const int column = (symmetry & 1) != 0 ? size - 1 - point.column : point.column;
  const int row = (symmetry & 2) != 0 ? size - 1 - point.row : point.row;
  return (symmetry & 4) != 0 ? Point{row, column} : Point{column, row};
}

/// The same for a cell of a bitboard whose rows are eight bits apart.
constexpr int square_image(int cell, int symmetry, int size) {
  const Point image = square_image(Point{cell % 8, cell / 8}, symmetry, size);
  return 8 * image.row + image.column;
}

}  // namespace ludolab
