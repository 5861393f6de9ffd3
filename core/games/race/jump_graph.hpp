#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "ludolab/core/games/race/parity_board.hpp"
#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// What jumps depend on in a position.
struct Obstacles {
  ParitySet pieces;
  ParitySet jumpable;  ///< the pieces that the movement's `over` selects
  ParitySet open;      ///< the cells that a jump can pass or land on
};

/// All the jumps of one kind in one position, as masks on a ParityBoard. A jump up an axis and its
/// reverse share a mask, which holds the jump's upper end.
///
/// Callers should be flattened, so that the masks stay in registers.
template <Jump kJump>
class JumpGraph {
  using Lanes = ParityBoard::Lanes;
  using Directions = ParityBoard::Directions;

 public:
  JumpGraph(const ParityBoard& board, const Obstacles& obstacles)
      : board_(board), open_(obstacles.open.words()) {
    ParityBoard::for_each_axis(ParityBoard::kEveryDirection, [&](auto axis) {
      masks_[axis] = axis < board.axes() ? masks_along<axis>(obstacles) : Masks{};
    });
  }

  /// Where a single jump from any of `from` can land. With `skips_empty_runs` it branches, which
  /// pays in a search, where one position is much like the last.
  [[nodiscard]] ParitySet landings(ParitySet from, Directions directions,
                                   bool skips_empty_runs = false) const {
    return ParitySet(open_) & ParityBoard::in_all(directions, [&](auto axis, auto is_up) {
             return landings_along<axis, is_up>(from.words(), skips_empty_runs);
           });
  }

  /// Where a jump over a neighbour to the cell behind it can land, in any direction.
  [[nodiscard]] ParitySet short_landings(ParitySet from) const {
    return ParitySet(open_) & ParityBoard::in_all(board_.directions(), [&](auto axis, auto is_up) {
             return leap<axis, is_up>(from.words(), masks_[axis].jumps[0], 1);
           });
  }

  /// Flood-fills the cells where the piece on `origin` can end a chain of jumps. The fill may stop
  /// once it meets `stop_at`.
  [[nodiscard]] static ParitySet chains(const ParityBoard& board, ParitySet origin,
                                        const Obstacles& obstacles, ParitySet stop_at) {
    const JumpGraph graph(
        board, {obstacles.pieces - origin, obstacles.jumpable - origin, obstacles.open | origin});
    return (kJump == Jump::kLong ? graph.fill_mostly_short(origin, stop_at)
                                 : graph.fill(origin, stop_at)) -
           origin;
  }

  /// Adds the cells where chains of jumps lead. Short jumps cost little, so a sweep of them saves
  /// rounds of the others.
  [[nodiscard]] ParitySet fill(ParitySet reached, ParitySet stop_at = {}) const {
    for (ParitySet before;
         reached != before && (kJump == Jump::kShort || !reached.meets(stop_at));) {
      before = sweep(reached);
      reached =
          kJump == Jump::kShort ? sweep(before) : before | landings(before, board_.directions());
    }
    return reached;
  }

  /// With `Jump::kLong`, the cells from which short jumps can lead to a longer one.
  [[nodiscard]] ParitySet approaches_to_long_jumps() const {
    ParitySet cells = sweep(sweep(long_starts() & ParitySet(open_)));
    for (ParitySet before; cells != before; cells = sweep(before)) {
      before = sweep(cells);
    }
    return cells;
  }

 private:
  static constexpr int kLeaps = ParityBoard::kMostLeaps;
  static constexpr bool kRuns = kJump == Jump::kFree || kJump == Jump::kLong;
  static constexpr int kDoublings = kRuns ? std::bit_width(unsigned{kLeaps - 1}) : 0;

  struct Masks {
    std::array<Lanes, kJump == Jump::kSymmetric ? kLeaps : 1> jumps;  ///< of 1, 2, 3... leaps
    Lanes over_jumpable;                      ///< the short jumps over the selected pieces
    std::array<Lanes, kDoublings> open_runs;  ///< of 1, 2 and 4 leaps
  };

  /// The cells from which a jump of `Jump::kLong` can go further than a short one.
  [[nodiscard]] ParitySet long_starts() const {
    return ParityBoard::in_all(board_.directions(), [&](auto axis, auto is_up) {
      const Lanes two_open = open_ & board_.step<axis, !is_up>(open_);
      return leap<axis, !is_up>(two_open, masks_[axis].over_jumpable, 1);
    });
  }

  /// With `Jump::kLong`, few cells allow more than a short jump, so most chains need only sweeps.
  [[nodiscard]] ParitySet fill_mostly_short(ParitySet reached, ParitySet stop_at) const {
    ParitySet untried = long_starts();
    while (true) {
      const ParitySet before = sweep(reached);
      reached = sweep(before);
      if (((reached - before) | (reached & untried)).none() || reached.meets(stop_at)) {
        return reached;
      }
      untried -= reached;
      reached |= landings(reached, board_.directions());
    }
  }

  template <std::size_t kAxis>
  [[nodiscard]] Masks masks_along(const Obstacles& obstacles) const {
    const ParityBoard::Axis& axis = board_.axis(kAxis);
    const auto behind = [&](ParitySet cells) { return board_.step<kAxis, true>(cells.words()); };
    const Lanes behind_open = behind(obstacles.open);
    const Lanes two_open = behind_open & open_;
    Masks masks{.over_jumpable = behind(obstacles.jumpable) & axis.leap_ends[0]};
    auto& [jumps, over_jumpable, open_runs] = masks;
    jumps[0] = kJump == Jump::kLong ? behind(obstacles.pieces) & axis.leap_ends[0] : over_jumpable;
    if constexpr (kJump == Jump::kSymmetric) {
      jumps[1] = behind_open & ((obstacles.jumpable.words() & behind_open) << axis.shifts[1]) &
                 axis.leap_ends[1];
      // Each longer jump is the one of two leaps less, with two more open cells at each end.
      const Lanes behind_two_open = behind_open & (open_ << axis.shifts[1]);
      for (int index = 2; index < kLeaps; ++index) {
        jumps[index] = behind_two_open & (jumps[index - 2] << axis.shifts[1]) &
                       (two_open << axis.shifts[index]) & axis.leap_ends[index];
      }
    } else if constexpr (kRuns) {
      open_runs[0] = two_open & (open_ << axis.shifts[1]) & axis.leap_ends[0];
      for (int index = 0; index + 1 < kDoublings; ++index) {
        open_runs[index + 1] = open_runs[index] & (open_runs[index] << axis.shifts[1 << index]);
      }
    }
    return masks;
  }

  template <std::size_t kAxis, bool kUp>
  [[nodiscard]] Lanes leap(Lanes from, Lanes upper_ends, int leaps) const {
    const int shift = board_.axis(kAxis).shifts[leaps];
    return kUp ? (from << shift) & upper_ends : (from & upper_ends) >> shift;
  }

  /// Adds the open cells that follow those of `run`. A Kogge-Stone fill finds every other one, and
  /// a step adds the rest, along with cells that are not open.
  template <std::size_t kAxis, bool kUp>
  [[nodiscard]] Lanes slide(Lanes run) const {
    for (int index = 0; index < kDoublings; ++index) {
      run |= leap<kAxis, kUp>(run, masks_[kAxis].open_runs[index], 1 << index);
    }
    return run | board_.step<kAxis, kUp>(run);
  }

  /// The result may include cells that are not open.
  template <std::size_t kAxis, bool kUp>
  [[nodiscard]] Lanes landings_along(Lanes from, bool skips_empty_runs) const {
    const Masks& masks = masks_[kAxis];
    if constexpr (kJump == Jump::kFree) {
      from |= slide<kAxis, kUp>(board_.step<kAxis, kUp>(from) & open_) & open_;
    }
    Lanes to = leap<kAxis, kUp>(from, masks.jumps[0], 1);
    if constexpr (kJump == Jump::kSymmetric) {
      for (int index = 1; index < kLeaps; ++index) {
        to |= leap<kAxis, kUp>(from, masks.jumps[index], index + 1);
      }
    } else if constexpr (kRuns) {
      const Lanes runs = leap<kAxis, kUp>(from, masks.over_jumpable, 1) & open_;
      to |= skips_empty_runs && ParitySet(runs).none() ? runs : slide<kAxis, kUp>(runs);
    }
    return kJump == Jump::kShort ? to : as_computed(to);
  }

  /// Adds the short jumps along each axis in turn, so that one sweep follows a chain round bends.
  [[nodiscard]] ParitySet sweep(ParitySet from) const {
    Lanes cells = from.words();
    ParityBoard::for_each_axis(board_.directions(), [&](auto axis) {
      const int shift = board_.axis(axis).shifts[1];
      const Lanes jumps = masks_[axis].jumps[0];
      cells = as_computed(cells | ((cells << shift) & as_computed(jumps & open_))) |
              ((cells >> shift) & as_computed((jumps >> shift) & open_));
    });
    return ParitySet(cells);
  }

  /// Keeps the compiler from regrouping the operations on both sides into one long dependency
  /// chain.
  static Lanes as_computed(Lanes cells) {
#ifdef __AVX2__
    asm("" : "+v"(cells));
#endif
    return cells;
  }

  const ParityBoard& board_;
  Lanes open_;
  std::array<Masks, ParityBoard::kAxes.size()> masks_;
};

}  // namespace ludolab::race
