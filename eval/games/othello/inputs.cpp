#include "ludolab/eval/games/othello/inputs.hpp"

#include "ludolab/eval/square_symmetries.hpp"

namespace ludolab::othello {

InputLayout Inputs::layout() {
  constexpr int kBitsOfASeat = kPlanes * 64;
  InputLayout layout("8x8 cells", 2);
  layout.add_bits(2 * kBitsOfASeat, [](Seat seat, int bit) {
    return (bit + seat * kBitsOfASeat) % (2 * kBitsOfASeat);
  });
  for (int symmetry = 1; symmetry < kSquareSymmetries; ++symmetry) {
    layout.add_symmetry(
        [&](int bit) { return bit / 64 * 64 + square_image(bit % 64, symmetry, 8); });
  }
  return layout;
}

}  // namespace ludolab::othello
