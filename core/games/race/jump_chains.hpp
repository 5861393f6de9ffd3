#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "ludolab/core/bits.hpp"
#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab::race {

/// Finds a small superset of the chains of two or more short jumps, for rejection sampling.
///
/// A short jump keeps the parity of a piece's column and row. The board thus splits into four
/// parity classes that no jump leaves. Each fits one 64-bit SIMD lane, so one flood fill serves all
/// the pieces without carries between words.
class JumpChains {
 public:
  using ParityLanes = std::uint64_t __attribute__((vector_size(32)));

  /// The explicit alignment gives a position the same layout with and without AVX.
  struct alignas(32) Set {
    ParityLanes cells{};
  };

  /// The candidate moves pair each of `starts` with each of `ends` in the same lane.
  struct Candidates {
    ParityLanes starts{};
    ParityLanes ends{};
    std::array<unsigned, 4> running_counts{};

    [[nodiscard]] unsigned count() const { return running_counts.back(); }
  };

  explicit JumpChains(const Rules& rules);

  /// Whether each parity class fits one lane, and the jumps run along at most four axes.
  [[nodiscard]] bool fits() const { return fits_; }

  [[nodiscard]] ParityLanes lanes_of(int cell) const { return bits_[cell].cells; }

  [[nodiscard]] Candidates candidates(ParityLanes own, ParityLanes occupied) const {
    return axes_used_ <= 3 ? candidates_along<3>(own, occupied)
                           : candidates_along<kMostAxes>(own, occupied);
  }

  /// Returns a candidate's two cells. It is uniform if `index` is uniform below the candidates'
  /// count.
  [[nodiscard]] std::pair<int, int> pick(const Candidates& candidates, unsigned index,
                                         Random& random) const {
    const auto lane = std::ranges::count_if(candidates.running_counts,
                                            [&](unsigned count) { return count <= index; });
    const auto any_of = [&](std::uint64_t bits) {
      return cells_[lane][nth_bit(bits, random.below(std::popcount(bits)))];
    };
    return {any_of(candidates.starts[lane]), any_of(candidates.ends[lane])};
  }

 private:
  static constexpr std::size_t kMostAxes = 4;

  /// A direction towards higher cells, and its reverse.
  struct alignas(32) Axis {
    ParityLanes lower_ends{};  ///< the cells from which a jump this way stays on the board
    ParityLanes right{};       ///< the shifts that align the jumped cell with the jump's origin
    ParityLanes left{};
    int shift = 0;
    int parity = 0;
    Point direction;
  };

  static int lane_of(Point point) { return (point.row & 1) * 2 + (point.column & 1); }
  [[nodiscard]] int bit_of(Point point) const {
    return (point.row >> 1) * width_ + (point.column >> 1);
  }

  void add_axis(const Grid& grid, Point direction);

  template <std::size_t kAxes>
  [[nodiscard]] Candidates candidates_along(ParityLanes own, ParityLanes occupied) const {
    const std::array<Set, 4> neighbours = {
        {{occupied},
         {__builtin_shufflevector(occupied, occupied, 1, 0, 3, 2)},
         {__builtin_shufflevector(occupied, occupied, 2, 3, 0, 1)},
         {__builtin_shufflevector(occupied, occupied, 3, 2, 1, 0)}}};
    std::array<Set, kAxes> bridges;
    for (std::size_t index = 0; index < kAxes; ++index) {
      const Axis& axis = axes_[index];
      bridges[index].cells =
          ((neighbours[axis.parity].cells >> axis.right) << axis.left) & axis.lower_ends;
    }
    const auto jump = [&](ParityLanes from) {
      ParityLanes to{};
      for (std::size_t index = 0; index < kAxes; ++index) {
        to |= ((from & bridges[index].cells) << axes_[index].shift) |
              ((from >> axes_[index].shift) & bridges[index].cells);
      }
      return to;
    };

    const ParityLanes first = jump(own) & ~occupied;
    Candidates found{.ends = jump(first) & ~occupied};
    // The fill runs two rounds at a time, since an earlier exit would often be mispredicted.
    for (bool grows = true; grows;) {
      found.ends |= jump(found.ends) & ~occupied;
      const ParityLanes next = jump(found.ends);
      const ParityLanes fresh = next & ~(occupied | found.ends);
      found.starts = next & own;
      found.ends |= fresh;
      grows = (fresh[0] | fresh[1] | fresh[2] | fresh[3]) != 0;
    }
    for (unsigned lane = 0, count = 0; lane < 4; ++lane) {
      count += std::popcount(found.starts[lane]) * std::popcount(found.ends[lane]);
      found.running_counts[lane] = count;
    }
    return found;
  }

  int width_;
  bool fits_ = true;
  std::size_t axes_used_ = 0;
  ParityLanes board_{};
  std::array<Axis, kMostAxes> axes_{};
  std::vector<Set> bits_;  ///< by cell
  std::array<std::array<std::uint8_t, 64>, 4> cells_{};
};

}  // namespace ludolab::race
