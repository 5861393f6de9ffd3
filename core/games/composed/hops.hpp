#pragma once

#include <algorithm>

#include "ludolab/core/games/composed/interpreter.hpp"
#include "ludolab/util/inline_vector.hpp"

namespace ludolab::composed {

/// A hop that captures, or a chain of them.
template <int kBits>
struct Chain {
  Bitboard<kBits> captured;
  int to;
};

template <int kBits>
class Chains : public InlineVector<Chain<kBits>, kMaxChains> {
 public:
  /// A chain's place among those with the same end, in an order that does not depend on the search.
  [[nodiscard]] int number_of(const Chain<kBits>& chain) const {
    return std::count_if(this->begin(), this->end(), [&](const Chain<kBits>& other) {
      return other.to == chain.to && &other != &chain &&
             other.captured.has((other.captured ^ chain.captured).lowest());
    });
  }

  /// The move must be one of the chains.
  [[nodiscard]] Bitboard<kBits> captured_by(Move move) const {
    return std::find_if(this->begin(), this->end(),
                        [&](const Chain<kBits>& chain) {
                          return chain.to == move.to() && number_of(chain) == move.extra();
                        })
        ->captured;
  }
};

/// The hops of one rule in one position.
template <int kBits>
class Hops {
  using Cells = Bitboard<kBits>;

 public:
  Hops(const CompiledMove& rule, const State<kBits>& state)
      : rule_(rule),
        chain_(rule.source->chain),
        empty_(state.empty()),
        over_(Interpreter(state).cells(rule.over)),
        to_(Interpreter(state).cells(rule.to)) {}

  /// Leaves out most of the pieces that cannot hop, all at once.
  [[nodiscard]] Cells likely_hoppers(Cells pieces) const {
    if (rule_.source->is_long) {
      return pieces;
    }
    Cells starts;
    for (const Direction* direction : rule_.ways->directions) {
      starts |= step(step(to_, *direction->reverse) & over_, *direction->reverse);
    }
    return pieces & starts;
  }

  /// For a rule that does not capture.
  [[nodiscard]] Cells destinations(int from) const {
    Cells reached;
    for (Cells frontier = Cells::of(from); frontier.any();) {
      Cells landed;
      frontier.for_each([&](int cell) {
        for_each_hop(from, cell, {}, [&](int /*hopped*/, Cells landings) { landed |= landings; });
      });
      frontier = chain_ == MoveRule::Chain::kNo ? Cells() : landed - reached;
      reached |= landed;
    }
    return reached - Cells::of(from);
  }

  /// For a rule that captures.
  void find_chains(int from, Chains<kBits>& chains) const {
    int hops_left = kMaxHops;
    extend(from, {{}, from}, chains, hops_left);
  }

  /// Visits the hops from `cell` of the piece that left `from`.
  template <class Visit>
  void for_each_hop(int from, int cell, Cells captured, Visit&& visit) const {
    const Cells origin = Cells::of(from);
    const Cells open = empty_ | origin;
    const Cells hoppable = over_ - origin - captured;
    const Cells landings = chain_ == MoveRule::Chain::kNo
                               ? to_ - origin
                               : (to_ & empty_) | (captured.any() ? origin : Cells());
    const bool is_long = rule_.source->is_long;
    for (const Direction* direction : rule_.ways->directions) {
      const auto ahead_of = [&](int start) {
        return is_long ? sight(start, open, *direction) : step(Cells::of(start), *direction);
      };
      if (const Cells hopped = ahead_of(cell) & hoppable; hopped.any()) {
        visit(hopped.lowest(), ahead_of(hopped.lowest()) & landings);
      }
    }
  }

 private:
  /// Depth-first search.
  void extend(int from, const Chain<kBits>& chain, Chains<kBits>& chains, int& hops_left) const {
    bool goes_on = false;
    if (chain.captured.none() || chain_ != MoveRule::Chain::kNo) {
      for_each_hop(from, chain.to, chain.captured, [&](int hopped, Cells landings) {
        landings.for_each([&](int to) {
          if (hops_left > 0) {
            --hops_left;
            goes_on = true;
            extend(from, {chain.captured | Cells::of(hopped), to}, chains, hops_left);
          }
        });
      });
    }
    const auto is_the_same = [&](const Chain<kBits>& other) {
      return other.to == chain.to && other.captured == chain.captured;
    };
    if (chain.captured.any() && (!goes_on || chain_ == MoveRule::Chain::kOptional) &&
        !chains.full() && std::none_of(chains.begin(), chains.end(), is_the_same)) {
      chains.push_back(chain);
    }
  }

  const CompiledMove& rule_;
  MoveRule::Chain chain_;
  Cells empty_;
  Cells over_;
  Cells to_;
};

}  // namespace ludolab::composed
