#include "ludolab/eval/games/xiangqi/inputs.hpp"

#include <cstdlib>

namespace ludolab::xiangqi {
namespace {

constexpr int kBitsInAPlane = 128;

/// `rank` counts from the piece's own side.
bool can_stand_on(Kind kind, int file, int rank) {
  const int off_centre = std::abs(file - kFiles / 2);
  switch (kind) {
    case kGeneral:
      return off_centre <= 1 && rank <= 2;
    case kAdvisor:
      return rank <= 2 && off_centre == std::abs(rank - 1);
    case kElephant:
      return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case kSoldier:
      return rank >= 5 || (rank >= 3 && file % 2 == 0);
    default:
      return true;
  }
}

}  // namespace

InputLayout Inputs::layout() {
  InputLayout layout("9x10 cells", 2);
  layout.add_bits(kPlanes * kBitsInAPlane, [](Seat seat, int bit) -> std::optional<std::int64_t> {
    const int plane = bit / kBitsInAPlane;
    const int cell = bit % kBitsInAPlane;
    if (cell >= kCells ||
        !can_stand_on(kind_of(plane), file_of(cell), rank_for(owner_of(plane), cell))) {
      return std::nullopt;
    }
    const int seen_plane = (plane + seat * kGeneral) % kPlanes;
    return (seen_plane * kRanks + rank_for(seat, cell)) * kFiles + file_of(cell);
  });
  layout.add_symmetry([](int bit) { return bit + kFiles - 1 - 2 * file_of(bit % kBitsInAPlane); });
  return layout;
}

}  // namespace ludolab::xiangqi
