#pragma once

#include <cstring>

#include "ludolab/core/games/composed/composed.hpp"
#include "ludolab/core/games/composed/move_sampler.hpp"
#include "ludolab/core/games/composed/turns.hpp"

namespace ludolab::composed {

template <int kBits>
auto Composed<kBits>::start() const -> State {
  State state = State::from(rules_->start);
  Turns<kBits>(*rules_).begin_turn(state);
  return state;
}

/// A sink that lists moves.
template <int kBits>
struct MoveWriter {
  Move* out;

  bool operator()(const Batch<kBits>& moves) {
    moves.cells.for_each([&](int cell) { *out++ = moves.move(cell); });
    return false;
  }
};

template <int kBits>
auto Composed<kBits>::moves(const State& state, Move* out) const -> Move* {
  if (state.mover == kChance) {
    for (int index = 0; index < std::ssize(rules_->source().throws); ++index) {
      *out++ = Move::throwing(index);
    }
  }
  if (state.mover < 0) {
    return out;
  }
  if (state.first_rule == Counters::kStuck) {
    *out = Move::pass();
    return out + 1;
  }
  const Program& program = rules_->programs[state.program];
  MoveWriter<kBits> writer{out};
  if (const CompiledMove& rule = program.moves[state.first_rule]; rule.is_simple) {
    writer({state.targets, rule.code, Move::kTo});
  } else {
    MoveGenerator(*rules_, program, state).legal_moves(writer);
  }
  return writer.out;
}

template <int kBits>
std::size_t Composed<kBits>::count_moves(const State& state) const {
  if (state.mover < 0) {
    return state.mover == kChance ? rules_->source().throws.size() : 0;
  }
  if (state.first_rule == Counters::kStuck) {
    return 1;
  }
  const Program& program = rules_->programs[state.program];
  if (program.moves[state.first_rule].is_simple) {
    return state.targets.count();
  }
  std::size_t count = 0;
  auto add = [&](const Batch<kBits>& moves) {
    count += moves.cells.count();
    return false;
  };
  MoveGenerator(*rules_, program, state).legal_moves(add);
  return count;
}

template <int kBits>
auto Composed<kBits>::draw_move(const State& state, Random& random) const -> Move {
  if (state.mover == kChance) {
    int index = 0;
    for (auto left = static_cast<int>(random.below(rules_->throw_weights));
         (left -= rules_->source().throws[index].weight) >= 0;) {
      ++index;
    }
    return Move::throwing(index);
  }
  if (state.first_rule == Counters::kStuck) {
    random.next();  // as for any only move, so that a seed gives the games that a list would
    return Move::pass();
  }
  const CompiledMove& rule = rules_->programs[state.program].moves[state.first_rule];
  if (rule.is_simple) {
    return {rule.code + state.targets.nth(static_cast<int>(random.below(state.targets.count())))};
  }
  return MoveSampler(*rules_, state).draw(random);
}

template <int kBits>
[[gnu::flatten]] void Composed<kBits>::play(State& state, Move move) const {
  Turns<kBits>(*rules_).play(state, move);
}

template <int kBits>
[[gnu::flatten]] std::uint64_t Composed<kBits>::play_out_together(std::span<State> states,
                                                                  Random& random) const {
  std::uint64_t plies = 0;
  for (State& state : states) {
    for (; state.mover != kNobody; ++plies) {
      play(state, draw_move(state, random));
    }
  }
  return plies;
}

template <int kBits>
auto Composed<kBits>::captures(const State& state, Move* out) const -> Move* {
  using Cells = Bitboard<kBits>;
  if (state.mover < 0 || state.first_rule == Counters::kStuck) {
    return out;
  }
  const MoveGenerator generator(*rules_, rules_->programs[state.program], state);
  const Cells victims =
      narrow<kBits>(rules_->board) - state.empty() - state.planes[plane_of(state.seat)];
  MoveWriter<kBits> writer{out};
  for (const CompiledMove& rule : generator.playable_rules()) {
    if (rule.method == CompiledMove::Method::kCaptures) {
      generator.legal_moves(rule, generator.anywhere(), writer);
    } else if (rule.may_replace && rule.movers != nullptr) {
      generator.legal_moves(rule, {Cells::all(), victims}, writer);
    } else if (rule.choice_captures && rule.choice_cells != nullptr) {
      Move* const first = writer.out;
      generator.legal_moves(rule, {Cells::all(), Interpreter(state).cells(rule.choice_cells)},
                            writer);
      writer.out = std::remove_if(first, writer.out, [](Move move) { return move.extra() == 0; });
    }
  }
  return writer.out;
}

template <int kBits>
bool Composed<kBits>::in_check(const State& state) const {
  if (state.mover < 0 || state.first_rule == Counters::kStuck) {
    return false;
  }
  return std::ranges::all_of(
      MoveGenerator(*rules_, rules_->programs[state.program], state).playable_rules(),
      [](const CompiledMove& rule) {
        return rule.method == CompiledMove::Method::kCaptures && rule.source->priority > 0;
      });
}

template <int kBits>
std::uint64_t Composed<kBits>::position_key(const State& state) const {
  // The words are mixed apart and summed, so that none waits for the one before it.
  std::uint64_t key = 0;
  std::uint64_t salt = 0;
  const auto add = [&](std::uint64_t word) { key += combine(word, salt++); };
  const auto add_bytes = [&](const auto& items) {
    std::array<std::uint64_t, (sizeof items + 7) / 8> words{};
    std::memcpy(words.data(), items.data(), sizeof items);
    std::ranges::for_each(words, add);
  };
  for (int plane = rules_->neutral_kinds == 0 ? 1 : 0; plane < rules_->planes; ++plane) {
    for (int word = 0; word < kBits / 64; ++word) {
      add(state.planes[plane].word(word));
    }
  }
  if (rules_->seed_cells > 0) {
    add_bytes(state.seeds);
  }
  if (rules_->has_hands || rules_->has_scores) {
    add_bytes(state.hands);
    add_bytes(state.scores);
  }
  add(rules_->program_index(state.phase, state.seat, state.thrown) +
      (rules_->uses_last ? (state.last + 1) << 16 : 0));
  return key;
}

template <int kBits>
std::uint64_t Composed<kBits>::hash_within(const State& state, int plies) const {
  // A caller reckons `plies` from the moves of one seat, and extra turns would make it too few.
  const bool may_reach_limit =
      rules_->source().limit && (rules_->has_extra_turns || plies >= rules_->limit - state.moves);
  const bool moves_matter = rules_->uses_moves || may_reach_limit;
  const std::uint64_t counters = (moves_matter ? state.moves + 1 : 0) |
                                 (rules_->uses_idle ? state.idle << 16 : 0) |
                                 (state.mover == kNobody ? (state.winners + 1ULL) << 32 : 0);
  return combine(position_key(state), counters);
}

template <int kBits>
bool Composed<kBits>::can_repeat(const State& state, std::span<const Move> cycle) const {
  State next = state;
  return std::ranges::all_of(cycle, [&](Move move) {
    const FindMove<kBits> finder{move};
    const bool is_legal =
        next.mover >= 0 &&
        (next.first_rule == Counters::kStuck
             ? move == Move::pass()
             : MoveGenerator(*rules_, rules_->programs[next.program], next).legal_moves(finder));
    if (is_legal) {
      play(next, move);
    }
    return is_legal && next.mover != kNobody;
  });
}

template <int kBits>
Outcome Composed<kBits>::judge_cycle(const State& state, std::span<const Move> /*cycle*/) const {
  const Program& program = rules_->programs[state.program];
  const bool is_stuck = state.mover != kChance && state.first_rule == Counters::kStuck;
  State last = state;
  last.winners = 0;
  Turns<kBits>(*rules_).ends(last, program, program.when_repeated,
                             Interpreter(state, {.stuck = is_stuck, .repeated = true}));
  return {last.winners, reason_text(Reason::kRepetition)};
}

template <int kBits>
std::pair<int, Bitboard<kBits>> Composed<kBits>::mobility(const State& state, Seat seat) const {
  const Program& program = rules_->programs[rules_->program_index(state.phase, seat, 0)];
  const MoveGenerator generator(*rules_, program, state);
  int count = 0;
  Bitboard<kBits> reached;
  auto add = [&](const Batch<kBits>& moves) {
    count += moves.cells.count();
    reached |= moves.cells;
    return false;
  };
  for (int index = 0; const CompiledMove& rule : program.moves) {
    if (index++ == rule.priority_begin && count > 0) {
      break;
    }
    if (rule.motion != Motion::kPass) {
      generator.candidates(rule, generator.anywhere(), add);
    }
  }
  return {count, reached};
}

}  // namespace ludolab::composed
