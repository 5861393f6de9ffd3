#include "ludolab/eval/games/tab/inputs.hpp"

#include <fmt/core.h>

namespace ludolab::tab {

InputLayout Inputs::layout() const {
  InputLayout layout(fmt::format("{}x{} cells", track_.columns(), track_.rows()), 2);
  constexpr int kBoardBits = 2 * kPlanes * kCells;
  layout.add_bits(kBoardBits, [&](Seat seat, int bit) -> std::optional<std::int64_t> {
    const int rows = bit / kCells % kPlanes == 1 ? 1 : track_.rows();
    if (row_of(bit % kCells) >= rows || step_of(bit) >= track_.columns()) {
      return std::nullopt;
    }
    return (bit + seat * kBoardBits / 2) % kBoardBits;
  });
  constexpr int kThrowBits = 2 * kThrows * kMostThrows;
  layout.add_bits(kThrowBits,
                  [](Seat seat, int bit) { return (bit + seat * kThrowBits / 2) % kThrowBits; });
  return layout;
}

}  // namespace ludolab::tab
