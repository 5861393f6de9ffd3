#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/core/games/tab/move_generator.hpp"
#include "ludolab/core/games/tab/move_sampler.hpp"
#include "ludolab/core/picture.hpp"

namespace ludolab::tab {

/// The game of Tâb: see docs/games/tab.md.
class Tab {
 public:
  using Move = tab::Move;
  using State = tab::State;

  explicit Tab(const Rules& rules) : generator_(rules) {}

  [[nodiscard]] const Rules& rules() const { return generator_.rules(); }
  [[nodiscard]] const Track& track() const { return generator_.track(); }
  [[nodiscard]] const MoveGenerator& generator() const { return generator_; }

  static int seats() { return 2; }

  [[nodiscard]] std::size_t max_moves() const { return most_moves(rules().columns); }

  [[nodiscard]] State start() const {
    State state;
    for (const Seat seat : {0, 1}) {
      for (int cell = 0; cell < rules().columns; ++cell) {
        put(state, seat, cell, Stack::of(1, 0));
      }
    }
    return state;
  }

  static Seat to_move(const State& state) {
    if (state.sides[0].pieces == 0 || state.sides[1].pieces == 0) {
      return kNobody;
    }
    return state.throwing ? kChance : state.side;
  }

  static int chance_weight(const State& /*state*/, Move outcome) {
    return kThrowWeights[outcome.sticks];
  }

  Move* moves(const State& state, Move* out) const {
    const Seat mover = to_move(state);
    if (mover == kChance) {
      for (std::uint8_t sticks = 0; sticks < kThrows; ++sticks) {
        *out++ = {Move::Kind::kThrow, sticks, 0, 0};
      }
    } else if (mover != kNobody) {
      out = generator_.piece_moves(state, out);
    }
    return out;
  }

  [[nodiscard]] Move draw_move(const State& state, Random& random) const {
    if (state.throwing) {
      return {Move::Kind::kThrow, kThrowOfFall[random.below(kThrowOfFall.size())], 0, 0};
    }
    if (const std::optional<Move> move =
            rules().pool ? std::nullopt : try_sample_move(generator_, state, random)) {
      return *move;
    }
    std::array<Move, most_moves(kRowStride)> legal;
    return legal[random.below(generator_.piece_moves(state, legal.data()) - legal.data())];
  }

  void play(State& state, Move move) const {
    if (move.kind == Move::Kind::kThrow) {
      ++state.unspent[move.sticks];
      state.throwing = rules().pool && throws_again(move.sticks);
      return;
    }
    if (move.kind != Move::Kind::kPass) {
      move_pieces(state, move);
    }
    const bool again = !rules().pool && last_throws(state) == 0;
    if (move.kind == Move::Kind::kPass || !rules().pool) {
      state.unspent = {};
    } else {
      --state.unspent[move.sticks];
    }
    if (!rules().pool || std::ranges::count(state.unspent, 0U) == kThrows) {
      state.throwing = true;
      state.side = again ? state.side : 1 - state.side;
    }
  }

  static Outcome outcome(const State& state) {
    return Outcome::win(state.sides[0].pieces == 0 ? 1 : 0, "all captured");
  }

  static std::uint64_t hash(const State& state) {
    std::uint64_t turn = state.side * 2 + (state.throwing ? 1 : 0);
    for (const std::uint32_t count : state.unspent) {
      turn = turn * 4093 + count;
    }
    return combine(state.board_hash, turn);
  }

  [[nodiscard]] std::string move_text(Move move) const;
  [[nodiscard]] std::string position_text(const State& state) const;
  [[nodiscard]] State parse_position(std::string_view text) const;
  [[nodiscard]] std::string diagram(const State& state) const;
  [[nodiscard]] Scenery scenery() const;
  [[nodiscard]] std::vector<Token> tokens(const State& state) const;

 private:
  /// Counts the 2s and 3s in hand, which are the throws that end a turn's throwing.
  static std::size_t last_throws(const State& state) { return state.unspent[1] + state.unspent[2]; }

  void move_pieces(State& state, Move move) const {
    const Seat seat = state.side;
    const int from = track().view(seat, move.from);
    const int to = track().view(seat, move.to);
    const Stack lifted = take(state, seat, from);
    int height = lifted.height;
    int reach = std::max<int>(lifted.reach, row_of(to) + 1);
    if (move.kind == Move::Kind::kSplit) {
      put(state, seat, from, Stack::of(height - 1, lifted.reach));
      height = 1;
    } else if (reduces(lifted, from, to)) {
      height = 1;
    }
    if (holds(state, seat, to)) {
      const Stack joined = take(state, seat, to);
      height += joined.height;
      reach = std::max<int>(reach, joined.reach);
    } else if (state.stacks[move.to].height > 0) {
      take(state, 1 - seat, track().view(1 - seat, move.to));
    }
    put(state, seat, to, Stack::of(height, reach));
  }

  void put(State& state, Seat seat, int cell, Stack stack) const {
    state.stacks[track().view(seat, cell)] = stack;
    state.sides[seat].pieces += stack.height;
    toggle(state, seat, cell, stack);
  }

  Stack take(State& state, Seat seat, int cell) const {
    const Stack stack = std::exchange(state.stacks[track().view(seat, cell)], Stack{});
    state.sides[seat].pieces -= stack.height;
    toggle(state, seat, cell, stack);
    return stack;
  }

  static void toggle(State& state, Seat seat, int cell, Stack stack) {
    Side& side = state.sides[seat];
    (stack.reach == 0 ? side.unconverted : side.converted[row_of(cell)]) ^= bit_of(cell);
    state.board_hash ^= mix(((seat * kCells + cell) * 32 + stack.height) * 8 + stack.reach);
  }

  void parse_row(State& state, int row, std::string_view text) const;
  void parse_throws(State& state, std::string_view digits) const;

  MoveGenerator generator_;
};

static_assert(HasNotation<Tab> && HasChance<Tab>);

}  // namespace ludolab::tab
