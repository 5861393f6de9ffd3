#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ludolab/core/bits.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/games/othello/kernels_avx2.hpp"
#include "ludolab/core/games/othello/kernels_avx512.hpp"
#include "ludolab/core/games/othello/kernels_neon.hpp"
#include "ludolab/core/games/othello/kernels_portable.hpp"
#include "ludolab/core/picture.hpp"

namespace ludolab::othello {

#if defined(LUDOLAB_AVX512_KERNELS)
using Kernel = Avx512Kernel;
#elif defined(LUDOLAB_AVX2_KERNELS)
using Kernel = Avx2Kernel;
#elif defined(LUDOLAB_NEON_KERNELS)
using Kernel = NeonKernel;
#else
using Kernel = PortableKernel;
#endif

/// The discs as the side to move sees them, and its legal moves.
struct Board {
  Discs own = 0;
  Discs enemy = 0;
  Discs legal = 0;  ///< cached, since listing, counting and the game-over test need it

  [[nodiscard]] Board with_legal_moves() const { return {own, enemy, Kernel::moves(own, enemy)}; }

  // `after_pass` and `after` return the board as the other side sees it, without its legal moves.
  [[nodiscard]] Board after_pass() const { return {enemy, own}; }
  [[nodiscard]] Board after(int cell) const {
    const Discs flipped = Kernel::flips(own, enemy, cell);
    return {enemy ^ flipped, own ^ flipped ^ (Discs{1} << cell)};
  }
};

class Othello {
 public:
  /// A cell from 0 to 63, or a pass.
  enum class Move : std::uint8_t { kPass = 64 };

  struct State : Board {
    Seat side = 0;
    bool over = false;
  };

  static int seats() { return 2; }
  static std::size_t max_moves() { return 64; }

  static State start() {
    constexpr Discs kD5AndE4 = 0x0000000810000000;
    constexpr Discs kD4AndE5 = 0x0000001008000000;
    return position(kD5AndE4, kD4AndE5, 0);
  }

  static State position(Discs own, Discs enemy, Seat side) {
    State state;
    set_position(state, own, enemy, side);
    return state;
  }

  /// Writes field by field: copying a temporary stalls on store forwarding, and slows the search.
  static void set_position(State& state, Discs own, Discs enemy, Seat side) {
    state.own = own;
    state.enemy = enemy;
    state.legal = Kernel::moves(own, enemy);
    state.side = side;
    state.over = state.legal == 0 && Kernel::moves(enemy, own) == 0;
  }

  static Seat to_move(const State& state) { return state.over ? kNobody : state.side; }

  static Discs discs(const State& state, Seat seat) {
    return seat == state.side ? state.own : state.enemy;
  }

  static Move* moves(const State& state, Move* out) {
    if (must_pass(state)) {
      *out++ = Move::kPass;
    }
    for_each_bit(state.legal, [&](int cell) { *out++ = static_cast<Move>(cell); });
    return out;
  }

  static std::size_t count_moves(const State& state) {
    return must_pass(state) ? 1 : std::popcount(state.legal);
  }

  static bool is_legal(const State& state, Move move) {
    return move == Move::kPass ? must_pass(state)
                               : ((state.legal >> static_cast<int>(move)) & 1) != 0;
  }

  static int moves_left(const State& state) { return std::popcount(~(state.own | state.enemy)); }

  static int move_class(const State& /*state*/, Move move) { return static_cast<int>(move); }

  static Move draw_move(const State& state, Random& random) {
    const unsigned rank = random.below(count_moves(state));
    return state.legal == 0 ? Move::kPass : static_cast<Move>(nth_bit(state.legal, rank));
  }

  static void play(State& state, Move move) {
    const Board next =
        move == Move::kPass ? state.after_pass() : state.after(static_cast<int>(move));
    set_position(state, next.own, next.enemy, 1 - state.side);
  }

  static Outcome outcome(const State& state) {
    const int lead = std::popcount(state.own) - std::popcount(state.enemy);
    if (lead == 0) {
      return Outcome::draw("equal discs");
    }
    return Outcome::win(lead > 0 ? state.side : 1 - state.side, "more discs");
  }

  static std::uint64_t hash(const State& state) {
    return combine(mix(state.own) + state.side, state.enemy);
  }

  // These process several boards in each SIMD vector.
  static void count_replies(const State& state, std::span<std::int64_t> out);
  static std::uint64_t perft(const State& state, int depth);
  static std::uint64_t play_out_together(std::span<State> states, Random& random);

  static std::string move_text(Move move);
  static std::optional<Move> parse_move(const State& state, std::string_view text);
  static std::string position_text(const State& state);
  static State parse_position(std::string_view text);
  static std::string diagram(const State& state);
  static Scenery scenery();
  static std::vector<Token> tokens(const State& state);

 private:
  static bool must_pass(const State& state) { return state.legal == 0 && !state.over; }
};

static_assert(HasNotation<Othello>);

}  // namespace ludolab::othello
