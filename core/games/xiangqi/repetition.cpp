#include <array>

#include "ludolab/core/games/xiangqi/xiangqi.hpp"

namespace ludolab::xiangqi {
namespace {

int rank_in_a_chase(Kind kind) {
  if (kind == kChariot) {
    return 3;
  }
  return kind == kCannon || kind == kHorse ? 2 : 1;
}

bool can_capture(const Board& board, Seat seat, int attacker, int victim) {
  return Generator(board, seat)
      .any_piece(kGeometry.cell[victim], [&](int from, Cells destinations) {
        return from == attacker && destinations != 0;
      });
}

/// The capture is legal.
bool is_a_threat(const Board& board, Seat seat, int attacker, int victim) {
  const Kind hunter = board.at(attacker);
  const Kind prey = board.at(victim);
  if (hunter == kGeneral || hunter == kSoldier || prey == kGeneral ||
      (prey == kSoldier && !has_crossed(1 - seat, victim))) {
    return false;
  }
  if (rank_in_a_chase(prey) > rank_in_a_chase(hunter)) {
    return true;
  }
  Board taken = board;
  taken.move(seat, attacker, victim);
  const bool is_protected = Generator(taken, 1 - seat).can_reach(kGeometry.cell[victim]);
  const bool offers_exchange = prey == hunter && can_capture(board, 1 - seat, victim, attacker);
  return !is_protected && !offers_exchange;
}

Cells threatened_by(const Board& board, Seat seat) {
  Cells threatened = 0;
  Generator(board, seat).for_each_piece(board.pieces(1 - seat), [&](int attacker, Cells victims) {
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
  std::array<Cells, 2> quarry = {state.board.pieces(1), state.board.pieces(0)};
  for (const Xiangqi::Move move : cycle) {
    const Seat mover = state.side;
    const Xiangqi::State before = state;
    Xiangqi::play(state, move);
    if (quarry[mover] == 0 || Xiangqi::in_check(before) || Xiangqi::in_check(state)) {
      quarry[mover] = 0;
    } else {
      quarry[mover] &= threatened_by(state.board, mover) & ~threatened_by(before.board, mover);
    }
    if ((quarry[1 - mover] & kGeometry.cell[move.from]) != 0) {
      quarry[1 - mover] ^= kGeometry.cell[move.from] | kGeometry.cell[move.to];
    }
  }
  return {quarry[0] != 0, quarry[1] != 0};
}

Outcome against_the_only(std::array<bool, 2> guilty, std::string_view offence) {
  return guilty[0] == guilty[1] ? Outcome::draw("repetition")
                                : Outcome::win(guilty[0] ? 1 : 0, offence);
}

}  // namespace

Outcome Xiangqi::judge_cycle(const State& state, std::span<const Move> cycle) {
  if (const auto checked = checked_throughout(state, cycle); checked[0] || checked[1]) {
    return against_the_only(checked, "perpetual check");
  }
  return against_the_only(chased_throughout(state, cycle), "perpetual chase");
}

}  // namespace ludolab::xiangqi
