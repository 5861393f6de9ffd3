#pragma once

#include "ludolab/core/games/composed/fills.hpp"

namespace ludolab::composed {

/// Steps along any one direction.
template <int kBits>
struct DirectionStepper {
  using Set = Bitboard<kBits>;

  const Direction& direction;

  [[nodiscard]] Set forward(Set cells) const { return step(cells, direction); }
  [[nodiscard]] Set backward(Set cells) const { return step(cells, *direction.reverse); }
  static bool goes_on(Set front, int /*steps*/) { return front.any(); }
  /// A track may lead round in a loop.
  static Set unvisited(Set cells, Set visited) { return cells - visited; }
  static Set where(Set cells, Set test) { return test.any() ? cells : Set(); }
};

/// Steps one way along four axes at once.
template <int kBits, bool kRises>
struct AxesStepper {
  using Set = Lanes<kBits>;

  const Axes& axes;

  [[nodiscard]] Set sources() const { return Set::truncated(kRises ? axes.rising : axes.falling); }
  [[nodiscard]] Set forward(const Set& cells) const {
    return kRises ? (cells & sources()) << axes.deltas : (cells & sources()) >> axes.deltas;
  }
  [[nodiscard]] Set backward(const Set& cells) const {
    return (kRises ? cells >> axes.deltas : cells << axes.deltas) & sources();
  }
  /// On one word, needless steps cost less than a mispredicted branch.
  [[nodiscard]] bool goes_on(const Set& front, int steps) const {
    return kBits == 64 ? steps + 1 < axes.longest_ray : front.any();
  }
  static Set unvisited(const Set& cells, const Set& /*visited*/) { return cells; }
  static Set where(const Set& cells, const Set& test) { return cells.where(test); }
};

/// The two sides of a custodial capture: unbroken runs of `inner` that end before a cell of `by`.
template <int kBits>
class Enclosure {
  using Cells = Bitboard<kBits>;

 public:
  /// A `length` of 0 stands for any.
  Enclosure(Cells inner, Cells by, int length) : inner_(inner), by_(by - inner), length_(length) {}

  /// The runs that start beside `cell`.
  [[nodiscard, gnu::flatten, gnu::noinline]] Cells flanked(Cells cell, const Ways& ways) const {
    return over(ways, [&]<class Stepper>(const Stepper& stepper) {
      using Set = typename Stepper::Set;
      const auto forward = [&](const Set& cells) { return stepper.forward(cells); };
      const auto [run, ends] = runs(Set(cell), stepper, forward);
      return Stepper::where(run, forward(ends) & Set(by_));
    });
  }

  /// The cells beside which a run starts.
  [[nodiscard, gnu::flatten, gnu::noinline]] Cells flanking(const Ways& ways) const {
    return over(ways, [&]<class Stepper>(const Stepper& stepper) {
      using Set = typename Stepper::Set;
      const auto backward = [&](const Set& cells) { return stepper.backward(cells); };
      return backward(runs(Set(by_), stepper, backward).second);
    });
  }

 private:
  template <class Find>
  static Cells over(const Ways& ways, Find find) {
    if (ways.axes) {
      return (find(AxesStepper<kBits, true>{*ways.axes}) |
              find(AxesStepper<kBits, false>{*ways.axes}))
          .merged();
    }
    Cells found;
    for (const Direction* direction : ways.directions) {
      found |= find(DirectionStepper<kBits>{*direction});
    }
    return found;
  }

  /// Returns the runs that lead away from `origins`, and the cells at which they may end.
  template <class Set, class Stepper, class Step>
  [[nodiscard]] std::pair<Set, Set> runs(const Set& origins, const Stepper& stepper,
                                         Step next) const {
    const Set inner(inner_);
    Set front = next(origins) & inner;
    Set run = front;
    for (int steps = 1;
         length_ == 0 ? stepper.goes_on(front, steps) : steps < length_ && front.any(); ++steps) {
      front = next(front) & Stepper::unvisited(inner, run);
      run |= front;
    }
    return {run, length_ == 0 ? run : front};
  }

  Cells inner_;
  Cells by_;
  int length_;
};

}  // namespace ludolab::composed
