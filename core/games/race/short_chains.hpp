#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "ludolab/core/bits.hpp"
#include "ludolab/core/games/race/jump_graph.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab::race {

/// A small superset of a seat's chains of two or more short jumps, for rejection sampling. No such
/// jump leaves its parity class, so the candidates pair each start with each end in the same lane.
class ShortChains {
 public:
  ShortChains() = default;

  /// One flood fill, in every direction, serves all the pieces.
  [[gnu::flatten]] ShortChains(const ParityBoard& board, ParitySet own, ParitySet occupied) {
    const JumpGraph<Jump::kShort> graph(board, {occupied, occupied, ParitySet::all()});
    const auto jump = [&](ParitySet from) { return graph.short_landings(from); };
    ends_ = jump(jump(own) - occupied) - occupied;
    // The fill runs two rounds at a time, since an earlier exit would often be mispredicted.
    for (bool grows = true; grows;) {
      ends_ |= jump(ends_) - occupied;
      const ParitySet next = jump(ends_);
      const ParitySet fresh = next - (occupied | ends_);
      starts_ = next & own;
      ends_ |= fresh;
      grows = fresh.any();
    }
    for (int lane = 0, count = 0; lane < 4; ++lane) {
      count += std::popcount(starts_.word(lane)) * std::popcount(ends_.word(lane));
      running_counts_[lane] = count;
    }
  }

  [[nodiscard]] unsigned count() const { return running_counts_.back(); }

  /// Returns a candidate's two cells. It is uniform if `index` is uniform below the count.
  [[nodiscard]] std::pair<int, int> pick(const ParityBoard& board, unsigned index,
                                         Random& random) const {
    const auto lane = static_cast<int>(
        std::ranges::count_if(running_counts_, [&](unsigned count) { return count <= index; }));
    const auto any_of = [&](std::uint64_t bits) {
      return board.cell_of(lane * 64 + nth_bit(bits, random.below(std::popcount(bits))));
    };
    return {any_of(starts_.word(lane)), any_of(ends_.word(lane))};
  }

 private:
  ParitySet starts_;
  ParitySet ends_;
  std::array<unsigned, 4> running_counts_{};
};

}  // namespace ludolab::race
