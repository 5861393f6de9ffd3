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

/// Finds a small set of moves that holds every chain of two or more short jumps.
///
/// A short jump keeps the parity of a piece's column and row. So the board falls into four quarters
/// of a word each, no jump leaves its quarter, and one flood fill serves all pieces without a
/// carry.
class FarJumps {
 public:
  using Quarters = std::uint64_t __attribute__((vector_size(32)));

  /// Aligned alike in every build.
  struct alignas(32) Set {
    Quarters cells{};
  };

  /// Each of `starts` with each of `ends` in its quarter.
  struct Suspects {
    Quarters starts{};
    Quarters ends{};
    std::array<unsigned, 4> running_counts{};

    [[nodiscard]] unsigned count() const { return running_counts.back(); }
  };

  explicit FarJumps(const Rules& rules)
      : width_((rules.grid.stride + 1) / 2), bits_(rules.grid.bits()) {
    const Grid& grid = rules.grid;
    for (const Point point : grid.points) {
      fits_ =
          fits_ && bit_of(point) < 64 && ((board_[quarter_of(point)] >> bit_of(point)) & 1) == 0;
      if (fits_) {
        bits_[grid.cell_of(point)].cells[quarter_of(point)] = std::uint64_t{1} << bit_of(point);
        board_ |= bits_[grid.cell_of(point)].cells;
        cells_[quarter_of(point)][bit_of(point)] = static_cast<std::uint8_t>(grid.cell_of(point));
      }
    }
    for (const Movement& movement : rules.movements) {
      for (const Point direction : movement.jump_directions) {
        add_axis(grid, grid.cell_of(direction) > 0 ? direction : Point{} - direction);
      }
    }
  }

  /// Whether the board and the directions suit it.
  [[nodiscard]] bool fits() const { return fits_; }

  [[nodiscard]] Quarters quarters_of(int cell) const { return bits_[cell].cells; }

  [[nodiscard]] Suspects suspects(Quarters own, Quarters occupied) const {
    return axes_used_ <= 3 ? suspects_along<3>(own, occupied)
                           : suspects_along<kMostAxes>(own, occupied);
  }

  /// The cells of one of them, with equal odds if `ticket` is evenly drawn below their count.
  [[nodiscard]] std::pair<int, int> pick(const Suspects& suspects, unsigned ticket,
                                         Random& random) const {
    const auto quarter = std::ranges::count_if(suspects.running_counts,
                                               [&](unsigned count) { return count <= ticket; });
    const auto any_of = [&](std::uint64_t bits) {
      return cells_[quarter][nth_bit(bits, random.below(std::popcount(bits)))];
    };
    return {any_of(suspects.starts[quarter]), any_of(suspects.ends[quarter])};
  }

 private:
  static constexpr std::size_t kMostAxes = 4;

  /// A direction towards higher cells, and its reverse.
  struct alignas(32) Axis {
    Quarters lower_ends{};  ///< the cells from which a jump this way stays on the board
    Quarters right{};       ///< the shifts that bring the cell between onto that one's bit
    Quarters left{};
    int shift = 0;
    int parity = 0;
    Point direction;
  };

  static int quarter_of(Point point) { return (point.row & 1) * 2 + (point.column & 1); }
  [[nodiscard]] int bit_of(Point point) const {
    return (point.row >> 1) * width_ + (point.column >> 1);
  }

  void add_axis(const Grid& grid, Point direction) {
    if (std::ranges::count(axes_, direction, &Axis::direction) > 0) {
      return;
    }
    const int shift = bit_of(direction + direction);
    fits_ = fits_ && axes_used_ < kMostAxes && shift > 0 && shift < 64;
    if (!fits_) {
      return;
    }
    Axis& axis = axes_[axes_used_++] = {
        .shift = shift, .parity = quarter_of(direction), .direction = direction};
    for (const Point point : grid.points) {
      if (grid.contains(point + direction) && grid.contains(point + direction + direction)) {
        const int offset = bit_of(point + direction) - bit_of(point);
        axis.lower_ends |= bits_[grid.cell_of(point)].cells;
        axis.right[quarter_of(point)] = std::max(offset, 0);
        axis.left[quarter_of(point)] = std::max(-offset, 0);
      }
    }
  }

  template <std::size_t kAxes>
  [[nodiscard]] Suspects suspects_along(Quarters own, Quarters occupied) const {
    const std::array<Set, 4> by_parity = {
        {{occupied},
         {__builtin_shufflevector(occupied, occupied, 1, 0, 3, 2)},
         {__builtin_shufflevector(occupied, occupied, 2, 3, 0, 1)},
         {__builtin_shufflevector(occupied, occupied, 3, 2, 1, 0)}}};
    std::array<Set, kAxes> bridges;
    for (std::size_t index = 0; index < kAxes; ++index) {
      const Axis& axis = axes_[index];
      bridges[index].cells =
          ((by_parity[axis.parity].cells >> axis.right) << axis.left) & axis.lower_ends;
    }
    const auto jump = [&](Quarters from) {
      Quarters to{};
      for (std::size_t index = 0; index < kAxes; ++index) {
        to |= ((from & bridges[index].cells) << axes_[index].shift) |
              ((from >> axes_[index].shift) & bridges[index].cells);
      }
      return to;
    };

    const Quarters first = jump(own) & ~occupied;
    Suspects found{.ends = jump(first) & ~occupied};
    // Two rounds at a time, since a loop that could stop sooner is often mispredicted.
    for (bool grows = true; grows;) {
      found.ends |= jump(found.ends) & ~occupied;
      const Quarters next = jump(found.ends);
      const Quarters fresh = next & ~(occupied | found.ends);
      found.starts = next & own;
      found.ends |= fresh;
      grows = (fresh[0] | fresh[1] | fresh[2] | fresh[3]) != 0;
    }
    for (unsigned quarter = 0, count = 0; quarter < 4; ++quarter) {
      count += std::popcount(found.starts[quarter]) * std::popcount(found.ends[quarter]);
      found.running_counts[quarter] = count;
    }
    return found;
  }

  int width_;
  bool fits_ = true;
  std::size_t axes_used_ = 0;
  Quarters board_{};
  std::array<Axis, kMostAxes> axes_{};
  std::vector<Set> bits_;  ///< by cell
  std::array<std::array<std::uint8_t, 64>, 4> cells_{};
};

}  // namespace ludolab::race
