#include "ludolab/core/games/othello/othello.hpp"

#include "ludolab/rl/games/schemes.hpp"

namespace ludolab::rl {

Scheme othello_scheme() {
  using othello::Othello;
  const auto possible_moves = [](Seat mover) {
    std::vector<PossibleMove> moves;
    if (mover != kChance) {
      for (int cell = 0; cell < 64; ++cell) {
        moves.push_back({encode(static_cast<Othello::Move>(cell)), {.to = cell}});
      }
      moves.push_back({encode(Othello::Move::kPass), {.kind = 1}});
    }
    return moves;
  };
  const auto write_planes = [](const AnyState& any, PlaneWriter& planes) {
    const auto& state = any.as<Othello::State>();
    for (const int owner : {0, 1}) {
      planes.add("discs", owner).assign(Othello::discs(state, planes.seat(owner)));
    }
    return state.side;
  };
  return {.rows = 8,
          .columns = 8,
          .views = std::vector(2, rectangle_view(8, 8, 8)),
          .symmetries = square_symmetries(8),
          .possible_moves = possible_moves,
          .write_planes = write_planes};
}

}  // namespace ludolab::rl
