#include <gmock/gmock.h>

#include "ludolab/core/games/xiangqi/xiangqi.hpp"

namespace ludolab::xiangqi {
namespace {

/// The pieces that can capture on a cell, by their own moves and whatever the pins.
template <Kind... kKinds>
std::optional<int> least_attacker(const Board& board, Seat seat, int cell) {
  std::optional<int> least;
  (for_each_cell(board.pieces(seat, kKinds),
                 [&](int from) {
                   if (!least && (board.reach<kKinds>(seat, from) & kGeometry.cell[cell]) != 0) {
                     least = from;
                   }
                 }),
   ...);
  return least;
}

/// Plays the captures out on the board. Each side may stop, and losing a general is ruinous.
int plain_exchange(Board board, Seat seat, int from, int to) {
  const Kind victim = board.move(seat, from, to);
  if (victim == kGeneral) {
    return 100'000;
  }
  const auto reply =
      least_attacker<kSoldier, kAdvisor, kElephant, kHorse, kCannon, kChariot, kGeneral>(
          board, 1 - seat, to);
  return kExchangeValues[victim] -
         (reply ? std::max(plain_exchange(board, 1 - seat, *reply, to), 0) : 0);
}

TEST(StaticExchange, IsTheValueOfPlayingTheCapturesOut) {
  Random random(1);
  int losing = 0;
  for (int game = 0; game < 20; ++game) {
    Xiangqi::State state = Xiangqi::start();
    for (int ply = 0; ply < 100 && Xiangqi::to_move(state) != kNobody; ++ply) {
      std::array<Xiangqi::Move, Xiangqi::max_moves()> moves{};
      for (const Xiangqi::Move move :
           std::span(moves.data(), Xiangqi::moves(state, moves.data()))) {
        const int value = plain_exchange(state.board, state.side, move.from, move.to);
        losing += value < 0 ? 1 : 0;
        ASSERT_TRUE(Xiangqi::wins_exchange(state, move, value) &&
                    !Xiangqi::wins_exchange(state, move, value + 1))
            << Xiangqi::position_text(state) << ' ' << Xiangqi::move_text(move) << ' ' << value;
      }
      Xiangqi::play(state, Xiangqi::draw_move(state, random));
    }
  }
  EXPECT_GT(losing, 1000);
}

}  // namespace
}  // namespace ludolab::xiangqi
