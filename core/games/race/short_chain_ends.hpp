#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "ludolab/core/bits.hpp"
#include "ludolab/core/games/race/jump_graph.hpp"

namespace ludolab::race {

/// Where each of a seat's pieces can end a chain of short jumps. Such a chain never leaves its
/// parity class, so each flood fill serves four pieces, one in each lane.
class ShortChainEnds {
 public:
  [[gnu::noinline, gnu::flatten]] ShortChainEnds(const ParityBoard& board, ParitySet own,
                                                 const Obstacles& obstacles)
      : board_(board) {
    const JumpGraph<Jump::kShort> graph(board, obstacles);
    jumpers_ = own & JumpGraph<Jump::kShort>(board, {obstacles.pieces, obstacles.jumpable, own})
                         .short_landings(obstacles.open);
    for (ParitySet left = jumpers_; left.any();) {
      const ParitySet origins(left.words() & -left.words());
      const ParitySet ends = graph.fill(origins) - origins;
      for (int lane = 0; lane < 4; ++lane) {
        ends_[lane][std::countr_zero(origins.word(lane))] = ends.word(lane);
      }
      left -= origins;
    }
  }

  /// Calls `visit` with each cell where a chain from the cell `from` can end.
  template <class Visit>
  void for_each(int from, Visit&& visit) const {
    if (const int bit = board_.bit_of(from); jumpers_.has(bit)) {
      for_each_bit(ends_[bit / 64][bit % 64],
                   [&](int end) { visit(board_.cell_of(bit / 64 * 64 + end)); });
    }
  }

 private:
  const ParityBoard& board_;
  ParitySet jumpers_;
  /// By lane and bit, for `jumpers_` only. A lane that has run out of pieces writes to the last.
  std::array<std::array<std::uint64_t, 65>, 4> ends_;
};

}  // namespace ludolab::race
