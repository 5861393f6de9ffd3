#include "ludolab/core/games/othello/boards.hpp"
#include "ludolab/core/games/othello/othello.hpp"

namespace ludolab::othello {

void Othello::count_replies(const State& state, std::span<std::int64_t> out) {
  Column<64> counts;
  std::size_t first = 0;
  for (Discs rest = state.legal; rest != 0; first += kBoardsInAVector) {
    const Boards cells = take_cells(rest) & 63;
    const Boards flipped = flips_by_lane(Boards{} | state.own, Boards{} | state.enemy, cells);
    const Boards own = state.enemy ^ flipped;
    const Boards enemy = state.own | flipped | 1 << cells;
    counts.store(first, popcount_by_lane(moves_by_lane(own, enemy)));
  }
  for (std::size_t index = 0; index < out.size(); ++index) {
    if (first > 0 && counts[index] > 0) [[likely]] {
      out[index] = static_cast<std::int64_t>(counts[index]);
    } else {
      // A pass is among the two moves, or the game ends.
      State next = state;
      play(next, first > 0 ? static_cast<Move>(nth_bit(state.legal, index)) : Move::kPass);
      out[index] = static_cast<std::int64_t>(count_moves(next));
    }
  }
}

}  // namespace ludolab::othello
