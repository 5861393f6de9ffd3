#include "ludolab/eval/games/xiangqi/inputs.hpp"

#include "ludolab/core/games/xiangqi/placement.hpp"

namespace ludolab::xiangqi {
namespace {

constexpr int kBitsInAPlane = 128;

}  // namespace

InputLayout Inputs::layout() {
  InputLayout layout("9x10 cells", 2);
  layout.add_bits(kPlanes * kBitsInAPlane, [](Seat seat, int bit) -> std::optional<std::int64_t> {
    const int plane = bit / kBitsInAPlane;
    const int cell = bit % kBitsInAPlane;
    if (cell >= kCells || !can_stand_on(owner_of(plane), kind_of(plane), cell)) {
      return std::nullopt;
    }
    const int seen_plane = (plane + seat * kGeneral) % kPlanes;
    return (seen_plane * kRanks + rank_for(seat, cell)) * kFiles + file_of(cell);
  });
  layout.add_symmetry([](int bit) { return bit + kFiles - 1 - 2 * file_of(bit % kBitsInAPlane); });
  return layout;
}

}  // namespace ludolab::xiangqi
