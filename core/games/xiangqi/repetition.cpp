#include <array>

#include "ludolab/core/games/xiangqi/xiangqi.hpp"

namespace ludolab::xiangqi {
namespace {

int chase_rank(Kind kind) {
  if (kind == kChariot) {
    return 3;
  }
  return kind == kCannon || kind == kHorse ? 2 : 1;
}

bool can_capture(const Board& board, Seat seat, int attacker, int victim) {
  return MoveGenerator(board, seat)
      .any_piece(kGeometry.cell[victim], [&](int from, Cells destinations) {
        return from == attacker && destinations != 0;
      });
}

/// Whether a legal capture counts as a threat under the rules on chasing.
bool is_a_threat(const Board& board, Seat seat, int attacker, int victim) {
  const Kind attacker_kind = board.at(attacker);
  const Kind victim_kind = board.at(victim);
  if (attacker_kind == kGeneral || attacker_kind == kSoldier || victim_kind == kGeneral ||
      (victim_kind == kSoldier && !has_crossed(1 - seat, victim))) {
    return false;
  }
  if (chase_rank(victim_kind) > chase_rank(attacker_kind)) {
    return true;
  }
  Board taken = board;
  taken.move(seat, attacker, victim);
  const bool is_protected = MoveGenerator(taken, 1 - seat).can_reach(kGeometry.cell[victim]);
  const bool offers_exchange =
      victim_kind == attacker_kind && can_capture(board, 1 - seat, victim, attacker);
  return !is_protected && !offers_exchange;
}

Cells threatened_by(const Board& board, Seat seat) {
  Cells threatened = 0;
  MoveGenerator(board, seat)
      .for_each_piece(board.pieces(1 - seat), [&](int attacker, Cells victims) {
        for_each_cell(victims, [&](int victim) {
          threatened |= is_a_threat(board, seat, attacker, victim) ? kGeometry.cell[victim] : 0;
        });
      });
  return threatened;
}

std::array<bool, 2> checked_throughout(Xiangqi::State state, std::span<const Xiangqi::Move> cycle) {
  std::array<bool, 2> always = {true, true};
  for (const Xiangqi::Move move : cycle) {
    const Seat mover = state.side;
    Xiangqi::play(state, move);
    always[mover] = always[mover] && Xiangqi::in_check(state);
  }
  return always;
}

std::array<bool, 2> chased_throughout(Xiangqi::State state, std::span<const Xiangqi::Move> cycle) {
  // By seat, the cells of the enemy pieces that every move so far has chased.
  std::array<Cells, 2> chased = {state.board.pieces(1), state.board.pieces(0)};
  for (const Xiangqi::Move move : cycle) {
    const Seat mover = state.side;
    const Xiangqi::State before = state;
    Xiangqi::play(state, move);
    if (chased[mover] == 0 || Xiangqi::in_check(before) || Xiangqi::in_check(state)) {
      chased[mover] = 0;
    } else {
      chased[mover] &= threatened_by(state.board, mover) & ~threatened_by(before.board, mover);
    }
    if ((chased[1 - mover] & kGeometry.cell[move.from]) != 0) {
      chased[1 - mover] ^= kGeometry.cell[move.from] | kGeometry.cell[move.to];
    }
  }
  return {chased[0] != 0, chased[1] != 0};
}

Outcome verdict_on(std::array<bool, 2> guilty, std::string_view offence) {
  return guilty[0] == guilty[1] ? Outcome::draw("repetition")
                                : Outcome::win(guilty[0] ? 1 : 0, offence);
}

}  // namespace

Outcome Xiangqi::judge_cycle(const State& state, std::span<const Move> cycle) {
  if (const auto checked = checked_throughout(state, cycle); checked[0] || checked[1]) {
    return verdict_on(checked, "perpetual check");
  }
  return verdict_on(chased_throughout(state, cycle), "perpetual chase");
}

}  // namespace ludolab::xiangqi
