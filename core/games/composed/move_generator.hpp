#pragma once

#include <functional>
#include <span>

#include "ludolab/core/games/composed/move_maker.hpp"

namespace ludolab::composed {

/// A sink that stops at one move.
template <int kBits>
struct FindMove {
  Move wanted;

  bool operator()(const Batch<kBits>& moves) const {
    return moves.cells.any_of([&](int cell) { return moves.move(cell) == wanted; });
  }
};

/// Generates one program's moves in batches, which may be empty. A sink takes each batch, and
/// returns true to stop; the generating function then returns true too.
template <int kBits>
class MoveGenerator {
  using Cells = Bitboard<kBits>;
  using Method = CompiledMove::Method;
  using Moves = Batch<kBits>;

 public:
  /// Limits the moves to those between these cells.
  struct Between {
    Cells from;
    Cells to;
  };

  MoveGenerator(const CompiledRules& rules, const Program& program, const State<kBits>& state)
      : rules_(rules), program_(program), state_(state), interpreter_(state) {}

  /// Returns the first rule with a legal move, or kStuck. If it is simple, sets its `targets`.
  int first_rule(Cells& targets) const {
    for (int index = 0; const CompiledMove& rule : program_.moves) {
      if (rule.is_simple) {
        targets = interpreter_.holds(rule.condition) ? interpreter_.cells(rule.to) : Cells();
      }
      if (rule.is_simple ? targets.any() : has_move(rule)) {
        return index;
      }
      ++index;
    }
    return Counters::kStuck;
  }

  /// The rules that may be played, in a state whose turn has begun with a legal move.
  [[nodiscard]] std::span<const CompiledMove> playable_rules() const {
    const CompiledMove& first = program_.moves[state_.first_rule];
    return {&first, program_.moves.data() + first.priority_end};
  }

  template <class Sink>
  bool legal_moves(Sink& sink) const {
    return std::ranges::any_of(playable_rules(), [&](const CompiledMove& rule) {
      return legal_moves(rule, anywhere(), sink);
    });
  }

  template <class Sink>
  bool legal_moves(const CompiledMove& rule, const Between& between, Sink& sink) const {
    return rule.is_refined ? refined_moves(rule, between, sink) : candidates(rule, between, sink);
  }

  /// Generates moves without their choices, and whether or not `allows` does.
  template <class Sink>
  bool candidates(const CompiledMove& rule, const Between& between, Sink& sink) const {
    if (!interpreter_.holds(rule.condition)) {
      return false;
    }
    const Cells targets = interpreter_.cells(rule.to) & between.to;
    if (rule.method == Method::kCells) {
      return sink(Moves{targets, rule.code, Move::kTo});
    }
    const Cells movers = interpreter_.cells(rule.movers) & between.from;
    if (rule.method == Method::kShifts) {
      return std::ranges::any_of(rule.shifts, [&](const Shift& shift) {
        return sink(Moves{step(movers, shift) & targets, rule.code - shift.delta * Move::kFrom,
                          Move::kTo + Move::kFrom});
      });
    }
    if (rule.method == Method::kCaptures) {
      const Hops hops(rule, state_);
      const Cells hoppers = hops.likely_hoppers(movers);
      return hoppers.any() && capturing_hops(rule, hops, {hoppers, between.to}, std::ref(sink));
    }
    return movers.any_of([&](int from) {
      return sink(
          Moves{destinations(rule, from) & targets, rule.code + from * Move::kFrom, Move::kTo});
    });
  }

  /// A candidate with each of its choices, or alone if it has none.
  [[nodiscard, gnu::noinline]] Moves with_choices(const CompiledMove& rule, Move move) const {
    Cells choices;
    if (rule.most_choices > 0) {
      State<kBits> next = state_;
      choices = MoveMaker(rules_, program_.seat, next).make_until_choice(rule, move);
    }
    return choices.any() ? Moves{choices, move.code + Move::kExtra, Move::kExtra} : Moves::of(move);
  }

  [[nodiscard]] bool allows(const CompiledMove& rule, Move move) const {
    return !rule.is_filtered() || (ensures(rule, move) && !belongs_to_earlier_rule(rule, move));
  }

  [[nodiscard]] static Between anywhere() { return {Cells::all(), Cells::all()}; }

 private:
  using AnySink = std::function<bool(const Moves&)>;

  [[nodiscard, gnu::noinline]] bool has_move(const CompiledMove& rule) const {
    auto is_any = [](const Moves& moves) { return moves.cells.any(); };
    return rule.ensured != nullptr ? refined_moves(rule, anywhere(), is_any)
                                   : candidates(rule, anywhere(), is_any);
  }

  [[nodiscard, gnu::noinline]] Cells destinations(const CompiledMove& rule, int from) const {
    if (rule.method == Method::kLeaps) {
      return narrow<kBits>((*rule.leaps)[from]);
    }
    if (rule.method == Method::kHops) {
      return Hops(rule, state_).destinations(from);
    }
    const Cells open = interpreter_.cells(rule.over);
    if (rule.counted == nullptr && rule.least <= 1 && rule.most >= MoveRule::kAnyDistance) {
      return sight(from, open, *rule.ways);
    }
    const Cells counted = rule.counted != nullptr ? interpreter_.cells(rule.counted) : Cells();
    Cells reached;
    for (const Direction* direction : rule.ways->directions) {
      const Cells line = narrow<kBits>(direction->rays[from]) | Cells::of(from) |
                         narrow<kBits>(direction->reverse->rays[from]);
      const int count = (line & counted).count();
      reached |= sight(from, open, *direction) &
                 (rule.counted != nullptr ? stretch(from, *direction, count, count)
                                          : stretch(from, *direction, rule.least, rule.most));
    }
    return reached;
  }

  /// The cells from `least` to `most` steps ahead, and perhaps `from` itself.
  static Cells stretch(int from, const Direction& direction, int least, int most) {
    const int length = direction.lengths[from];
    if (least == most && direction.is_regular()) {
      return Cells::of(from + (most > 0 && most <= length ? most * direction.shift.delta : 0));
    }
    Cells cells;
    for (int steps = 1; steps <= std::min(most, length); ++steps) {
      from = direction.next[from];
      cells |= steps >= least ? Cells::of(from) : Cells();
    }
    return cells;
  }

  [[gnu::noinline]] bool capturing_hops(const CompiledMove& rule, const Hops<kBits>& hops,
                                        const Between& between, const AnySink& sink) const {
    const int needed = rule.source->longest ? longest_capture(rule) : 0;
    return between.from.any_of([&](int from) {
      Chains<kBits> chains;
      hops.find_chains(from, chains);
      return std::any_of(chains.begin(), chains.end(), [&](const Chain<kBits>& chain) {
        return chain.captured.count() >= needed &&
               sink({Cells::of(chain.to) & between.to,
                     rule.code + from * Move::kFrom + chains.number_of(chain) * Move::kExtra,
                     Move::kTo});
      });
    });
  }

  [[nodiscard]] int longest_capture(const CompiledMove& rule) const {
    int longest = 0;
    for (int index = rule.priority_begin; index < rule.priority_end; ++index) {
      const CompiledMove& rival = program_.moves[index];
      if (!rival.source->longest || !interpreter_.holds(rival.condition)) {
        continue;
      }
      const Hops hops(rival, state_);
      hops.likely_hoppers(interpreter_.cells(rival.movers)).for_each([&](int from) {
        Chains<kBits> chains;
        hops.find_chains(from, chains);
        for (const Chain<kBits>& chain : chains) {
          longest = std::max(longest, chain.captured.count());
        }
      });
    }
    return longest;
  }

  template <class Sink>
  bool refined_moves(const CompiledMove& rule, const Between& between, Sink& sink) const {
    if (!interpreter_.holds(rule.condition)) {
      return false;
    }
    const Cells doubtful = rule.choice_cells == nullptr || rule.is_filtered()
                               ? Cells::all()
                               : interpreter_.cells(rule.choice_cells);
    const AnySink erased = std::ref(sink);
    auto refine = [&](const Moves& batch) {
      return sink(Moves{batch.cells - doubtful, batch.base, batch.scale}) ||
             (batch.cells.meets(doubtful) &&
              one_by_one(rule, {batch.cells & doubtful, batch.base, batch.scale}, erased));
    };
    return candidates(rule, between, refine);
  }

  [[gnu::noinline]] bool one_by_one(const CompiledMove& rule, const Moves& batch,
                                    const AnySink& sink) const {
    return batch.cells.any_of([&](int cell) {
      Moves moves = with_choices(rule, batch.move(cell));
      (rule.is_filtered() ? moves.cells : Cells()).for_each([&](int choice) {
        moves.cells -= allows(rule, moves.move(choice)) ? Cells() : Cells::of(choice);
      });
      return sink(moves);
    });
  }

  [[nodiscard, gnu::noinline]] bool ensures(const CompiledMove& rule, Move move) const {
    if (rule.ensured == nullptr) {
      return true;
    }
    State<kBits> next = state_;
    MoveMaker maker(rules_, program_.seat, next);
    maker.make(rule, move);
    return maker.holds(rule.ensured);
  }

  [[nodiscard, gnu::noinline]] bool belongs_to_earlier_rule(const CompiledMove& rule,
                                                            Move move) const {
    return std::ranges::any_of(rule.overlapping, [&](int index) {
      const CompiledMove& earlier = program_.moves[index];
      const FindMove<kBits> has_twin{{move.code - rule.code + earlier.code}};
      return (move.extra() == 0 || rule.choice_captures == earlier.choice_captures) &&
             refined_moves(earlier, {Cells::of(move.from()), Cells::of(move.to())}, has_twin);
    });
  }

  const CompiledRules& rules_;
  const Program& program_;
  const State<kBits>& state_;
  Interpreter<kBits> interpreter_;
};

}  // namespace ludolab::composed
