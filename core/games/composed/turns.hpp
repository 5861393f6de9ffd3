#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "ludolab/core/games/composed/move_generator.hpp"

namespace ludolab::composed {

struct Verdict {
  std::uint8_t winners;
  Reason reason;
};

/// Passes the turn from seat to seat, and ends the game.
template <int kBits>
class Turns {
 public:
  explicit Turns(const CompiledRules& rules) : rules_(rules) {}

  void play(State<kBits>& state, Move move) const {
    const Program& program = rules_.programs[state.program];
    ++state.reversible;
    if (move.rule() == Move::kThrow) {
      state.thrown = move.to() + 1;
      begin_turn(state);
      return;
    }
    MoveMaker maker(rules_, program.seat, state);
    bool resets_idle = false;
    if (move.rule() != Move::kForcedPass) {
      const CompiledMove& rule = *program.by_rule[move.rule()];
      maker.make(rule, move);
      const bool changes_material = rule.adds_or_removes || maker.captured > 0;
      resets_idle = rule.resets_idle || changes_material;
      state.reversible = changes_material && rules_.captures_are_final ? 0 : state.reversible;
      state.last = maker.to == kNoCell ? state.last : maker.to;
    }
    ++state.moves;
    state.idle = resets_idle ? 0 : state.idle + 1;
    state.seat = maker.moves_again() ? program.seat : program.next_seat;
    state.thrown = 0;
    if (!ends(state, program, program.after_move, maker)) {
      begin_turn(state);
    }
  }

  /// Works out who moves next, or that the game is over because nobody can or may.
  void begin_turn(State<kBits>& state) const {
    const int index = rules_.program_index(state.phase, state.seat, state.thrown);
    const Program& program = rules_.programs[index];
    state.program = index;
    if (state.moves >= rules_.limit) {
      end(state, {0, Reason::kLimit});
    } else if (program.awaits_throw) {
      state.mover = kChance;
    } else {
      const int first = MoveGenerator(rules_, program, state).first_rule(state.targets);
      state.mover = program.seat;
      state.first_rule = first;
      if (first == Counters::kStuck) {
        judge_stuck(state, program);
      }
    }
  }

  /// Ends the game by the first of the endings that holds, if any does.
  bool ends(State<kBits>& state, const Program& program, std::span<const CompiledEnding> endings,
            const Interpreter<kBits>& interpreter) const {
    for (const CompiledEnding& ending : endings) {
      if (interpreter.ending_holds(ending.condition)) [[unlikely]] {
        end(state, {winners_of(ending, program.seat, interpreter), ending.reason});
        return true;
      }
    }
    return false;
  }

  static void end(State<kBits>& state, Verdict verdict) {
    state.mover = kNobody;
    state.winners = verdict.winners;
    state.reason = verdict.reason;
  }

 private:
  [[gnu::noinline]] void judge_stuck(State<kBits>& state, const Program& program) const {
    bool all_stuck = state.thrown == 0;
    for (Seat seat = 0; seat < rules_.seats && all_stuck; ++seat) {
      const Program& other = rules_.programs[rules_.program_index(state.phase, seat, 0)];
      Bitboard<kBits> targets;
      all_stuck = seat == program.seat ||
                  MoveGenerator(rules_, other, state).first_rule(targets) == Counters::kStuck;
    }
    const Interpreter interpreter(state, {.stuck = true, .all_stuck = all_stuck});
    if (!ends(state, program, program.when_stuck, interpreter) && all_stuck) {
      end(state, {0, Reason::kNoMoves});
    }
  }

  [[nodiscard, gnu::noinline]] std::uint8_t winners_of(
      const CompiledEnding& ending, Seat seat, const Interpreter<kBits>& interpreter) const {
    using Result = Ending::Result;
    const unsigned everybody = (1U << rules_.seats) - 1;
    if (ending.result == Result::kWin || ending.result == Result::kLoss) {
      return (1U << seat) ^ (ending.result == Result::kLoss ? everybody : 0);
    }
    unsigned leaders = 0;
    for (int best = INT32_MIN, other = 0; other < rules_.seats; ++other) {
      const int measure =
          interpreter.number(ending.measures[other]) * (ending.result == Result::kFewest ? -1 : 1);
      leaders = (measure > best ? 0 : leaders) | (measure >= best ? 1U << other : 0);
      best = std::max(best, measure);
    }
    return ending.result == Result::kDraw || leaders == everybody ? 0 : leaders;
  }

  const CompiledRules& rules_;
};

}  // namespace ludolab::composed
