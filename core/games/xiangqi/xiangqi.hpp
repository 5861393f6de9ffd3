#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/core/games/xiangqi/exchange.hpp"
#include "ludolab/core/games/xiangqi/move_generator.hpp"
#include "ludolab/core/games/xiangqi/move_sampler.hpp"
#include "ludolab/core/picture.hpp"

namespace ludolab::xiangqi {

class Xiangqi {
 public:
  struct Move {
    std::uint8_t from;
    std::uint8_t to;

    static Move of(int from, int to) {
      return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
    }
    friend bool operator==(Move, Move) = default;
  };

  struct State {
    Board board;
    Seat side = 0;
    int quiet_plies = 0;  ///< since the last capture
    int move_number = 1;
  };

  static constexpr int kMaxQuietPlies = 120;

  static int seats() { return 2; }

  /// Chariots and cannons have 17 moves at most, horses 8, soldiers 3 and the others 4.
  static constexpr std::size_t max_moves() { return 4 * 17 + 2 * 8 + 5 * 3 + 5 * 4; }

  static State start();

  static Seat to_move(const State& state) {
    return state.quiet_plies < kMaxQuietPlies && can_move(state) ? state.side : kNobody;
  }

  /// Ignores the limit on quiet plies, as perft must.
  [[gnu::flatten]] static Move* moves(const State& state, Move* out) {
    MoveGenerator(state.board, state.side)
        .for_each_piece(kAnywhere, [&](int from, Cells destinations) {
          for_each_cell(destinations, [&](int to) { *out++ = Move::of(from, to); });
        });
    return out;
  }

  [[gnu::flatten]] static Move* captures(const State& state, Move* out) {
    MoveGenerator(state.board, state.side).for_each_capture([&](int from, int to) {
      *out++ = Move::of(from, to);
    });
    return out;
  }

  static bool in_check(const State& state) { return state.board.in_check(state.side); }

  /// A check needs a move onto or off the enemy general's lines, to a horse's post or off its leg.
  static bool may_give_check(const State& state, Move move) {
    const int general = state.board.general(1 - state.side);
    const Cells aim = kGeometry.lines[general];
    const Cells posts = state.board.at(move.from) == kHorse ? kGeometry.horse[general][0] : 0;
    const bool leaves_a_leg = std::abs(std::abs(move.from - general) - kFiles) == 1;
    return leaves_a_leg ||
           ((aim & kGeometry.cell[move.from]) | ((aim | posts) & kGeometry.cell[move.to])) != 0;
  }

  static bool wins_exchange(const State& state, Move move, int threshold) {
    return xiangqi::wins_exchange(state.board, state.side, move.from, move.to, threshold);
  }

  static int move_class(const State& state, Move move) {
    return (state.board.at(move.from) - 1) * kCells + move.to;
  }

  static std::size_t count_moves(const State& state) {
    return MoveGenerator(state.board, state.side).count_moves();
  }

  static bool is_legal(const State& state, Move move) {
    return state.board.is_pseudo_legal(state.side, move.from, move.to) &&
           state.board.is_safe(state.side, move.from, move.to);
  }

  static Move draw_move(const State& state, Random& random) {
    if (const auto route = try_sample_move(state.board, state.side, random)) {
      return {route->first, route->second};
    }
    std::array<Move, max_moves()> legal;
    return legal[random.below(moves(state, legal.data()) - legal.data())];
  }

  static void play(State& state, Move move) {
    const Kind victim = state.board.move(state.side, move.from, move.to);
    state.quiet_plies = victim == kEmpty ? state.quiet_plies + 1 : 0;
    state.move_number += state.side;
    state.side = 1 - state.side;
  }

  /// The null move. It is refused in check, and without a chariot, cannon or horse, where zugzwang
  /// is likely.
  static bool skip_turn(State& state) {
    const Board& board = state.board;
    const Cells officers = board.pieces(state.side, kChariot) | board.pieces(state.side, kCannon) |
                           board.pieces(state.side, kHorse);
    if (officers == 0 || in_check(state)) {
      return false;
    }
    // No repetition may span the null move.
    state.quiet_plies = 0;
    state.side = 1 - state.side;
    return true;
  }

  static Outcome outcome(const State& state) {
    if (can_move(state)) {
      return Outcome::draw("no capture");
    }
    return Outcome::win(1 - state.side, in_check(state) ? "checkmate" : "stalemate");
  }

  static std::uint64_t hash(const State& state) {
    return combine(repetition_key(state), state.quiet_plies);
  }

  static std::uint64_t hash_within(const State& state, int plies) {
    return state.quiet_plies + plies < kMaxQuietPlies ? repetition_key(state) : hash(state);
  }

  static std::uint64_t repetition_key(const State& state) {
    return state.board.hash() + state.side;
  }
  static int reversible_plies(const State& state) { return state.quiet_plies; }

  /// The Asian rules' verdict on moves that lead from a position back to it.
  static Outcome judge_cycle(const State& state, std::span<const Move> cycle);

  static std::string move_text(Move move);
  static std::optional<Move> parse_move(const State& state, std::string_view text);
  static std::vector<Move> readings(const State& state, std::string_view text);
  /// Converts from ranks that count from 1, as Fairy-Stockfish's and pychess's do.
  static std::string from_other_coordinates(std::string_view text);
  static std::string position_text(const State& state);
  static State parse_position(std::string_view text);
  static std::string diagram(const State& state);
  static Scenery scenery();
  static std::vector<Token> tokens(const State& state);

 private:
  static constexpr Cells kAnywhere = ~Cells{0};

  static bool can_move(const State& state) {
    return MoveGenerator(state.board, state.side).can_reach(kAnywhere);
  }
};

static_assert(HasNotation<Xiangqi> && HasCaptures<Xiangqi> && JudgesRepetition<Xiangqi>);

}  // namespace ludolab::xiangqi
