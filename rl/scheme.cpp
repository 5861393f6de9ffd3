#include "ludolab/rl/scheme.hpp"

#include "ludolab/eval/square_symmetries.hpp"

namespace ludolab::rl {

CellMap rectangle_view(int rows, int columns, int stride) {
  CellMap view(static_cast<std::size_t>(rows) * stride, kNone);
  for (int square = 0; square < rows * columns; ++square) {
    view[square / columns * stride + square % columns] = square;
  }
  return view;
}

CellMap rotated_view(CellMap view, int squares) {
  for (int& square : view) {
    square = square == kNone ? kNone : squares - 1 - square;
  }
  return view;
}

std::vector<CellMap> square_symmetries(int size) {
  std::vector<CellMap> symmetries(kSquareSymmetries);
  for (int symmetry = 0; symmetry < kSquareSymmetries; ++symmetry) {
    for (int cell = 0; cell < 8 * size; ++cell) {
      symmetries[symmetry].push_back(cell % 8 < size ? square_image(cell, symmetry, size) : kNone);
    }
  }
  return symmetries;
}

}  // namespace ludolab::rl
