#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/board/grid.hpp"

namespace ludolab::race {

/// A set of cells in the layout of a ParityBoard.
using ParitySet = Bitboard<256>;

/// A second layout of a board's cells, in which jumps are cheap.
///
/// Two steps in one direction keep the parity of a cell's column and row. Each of the four parity
/// classes has a 64-bit SIMD lane to itself, so a jump is one shift, without carries between words.
class ParityBoard {
 public:
  using Lanes = ParitySet::Words;
  /// A set of directions to neighbouring cells, with two bits for each axis.
  using Directions = unsigned;

  /// The directions that lead up along the axes. Hexagons have only the first three.
  static constexpr std::array<Point, 4> kAxes = {{{1, 0}, {0, 1}, {-1, 1}, {1, 1}}};
  /// A leap is two steps along an axis. This many cross a line of 16 cells.
  static constexpr int kMostLeaps = 7;

  static constexpr Directions up(std::size_t axis) { return 1U << (2 * axis); }
  static constexpr Directions down(std::size_t axis) { return 2U << (2 * axis); }
  static constexpr Directions both(std::size_t axis) { return up(axis) | down(axis); }

  static constexpr Directions kEveryDirection = 0xff;

  struct alignas(32) Axis {
    Lanes left{};  ///< the shifts that complete a step up, by the lane where it ends
    Lanes right{};
    Lanes step_ends{};                          ///< the cells on which a step up can end
    std::array<Lanes, kMostLeaps> leap_ends{};  ///< the same for one leap, two leaps and so on
    std::array<int, kMostLeaps + 1> shifts{};   ///< by the number of leaps
    int step = 0;                               ///< what a step up adds to a cell
  };

  explicit ParityBoard(const Grid& grid);

  /// Whether each parity class fits one lane. If not, this layout is of no use.
  [[nodiscard]] bool fits() const { return fits_; }
  /// Whether `kMostLeaps` cross any line, as jumps other than short ones need.
  [[nodiscard]] bool has_short_lines() const { return has_short_lines_; }

  [[nodiscard]] std::size_t axes() const { return hexagonal_ ? 3 : 4; }

  /// The board's directions, written so that the compiler sees that three axes need no test.
  [[nodiscard]] Directions directions() const {
    return both(0) | both(1) | both(2) | (hexagonal_ ? 0 : both(3));
  }

  /// Leaves out the points that are not directions to a neighbouring cell.
  static Directions directions_of(std::span<const Point> points);

  [[nodiscard]] ParitySet all() const { return all_; }
  [[nodiscard]] ParitySet single(int cell) const { return singles_[cell]; }
  [[nodiscard]] ParitySet neighbours(int cell) const { return neighbours_[cell]; }
  [[nodiscard]] int bit_of(int cell) const { return bits_[cell]; }
  [[nodiscard]] int cell_of(int bit) const { return cells_[bit]; }
  [[nodiscard]] const Axis& axis(std::size_t index) const { return axes_[index]; }

  template <int kBits>
  [[nodiscard]] ParitySet set_of(Bitboard<kBits> cells) const {
    ParitySet set;
    cells.for_each([&](int cell) { set |= single(cell); });
    return set;
  }

  /// Calls `visit` for each axis with one of the directions, and gives its index as a constant.
  template <class Visit>
  static void for_each_axis(Directions directions, Visit&& visit) {
    const auto visit_if_used = [&](auto axis) {
      if ((directions & both(axis)) != 0) {
        visit(axis);
      }
    };
    visit_if_used(std::integral_constant<std::size_t, 0>());
    visit_if_used(std::integral_constant<std::size_t, 1>());
    visit_if_used(std::integral_constant<std::size_t, 2>());
    visit_if_used(std::integral_constant<std::size_t, 3>());
  }

  /// Returns the union of `reach(axis, is_up)` over the directions. Both arguments are constants.
  template <class Reach>
  static ParitySet in_all(Directions directions, Reach&& reach) {
    Lanes cells{};
    for_each_axis(directions, [&](auto axis) {
      const Lanes upward = (directions & up(axis)) != 0 ? reach(axis, std::true_type()) : Lanes{};
      cells |= (directions & down(axis)) != 0 ? upward | reach(axis, std::false_type()) : upward;
    });
    return ParitySet(cells);
  }

  template <std::size_t kAxis, bool kUp>
  [[nodiscard]] Lanes step(Lanes cells) const {
    const Axis& axis = axes_[kAxis];
    const Lanes right = kAxes[kAxis].column < 0 ? axis.right : Lanes{};  // the same, but constant
    return kUp ? ((swap_lanes<kAxis>(cells) << axis.left) >> right) & axis.step_ends
               : swap_lanes<kAxis>(((cells & axis.step_ends) << right) >> axis.left);
  }

  /// The cells one step from any of `from`, empty or not.
  [[nodiscard]] ParitySet steps(ParitySet from, Directions directions) const {
    return in_all(directions,
                  [&](auto axis, auto is_up) { return this->step<axis, is_up>(from.words()); });
  }

 private:
  static constexpr int lane_of(Point point) { return (point.row & 1) * 2 + (point.column & 1); }

  /// Moves each lane to the parity class that a step along the axis leads to.
  template <std::size_t kAxis>
  static Lanes swap_lanes(Lanes cells) {
    constexpr int kFlip = lane_of(kAxes[kAxis]);
    return __builtin_shufflevector(cells, cells, kFlip, 1 ^ kFlip, 2 ^ kFlip, 3 ^ kFlip);
  }

  [[nodiscard]] int place_in_lane(Point point) const {
    return (point.row >> 1) * width_ + (point.column >> 1);
  }

  void add_axis(const Grid& grid, std::size_t index);

  std::array<Axis, kAxes.size()> axes_{};
  ParitySet all_;
  std::array<ParitySet, 256> singles_{};     ///< by cell
  std::array<ParitySet, 256> neighbours_{};  ///< by cell
  std::array<std::uint8_t, 256> bits_{};     ///< by cell
  std::array<std::uint8_t, 256> cells_{};    ///< by bit
  int width_;
  bool hexagonal_;
  bool fits_ = true;
  bool has_short_lines_ = true;
};

}  // namespace ludolab::race
