#include "ludolab/core/games/entropy/entropy.hpp"

#include <functional>

#include "ludolab/rl/games/schemes.hpp"

namespace ludolab::entropy {
namespace {

std::vector<rl::PossibleMove> possible_moves(int size, Seat mover) {
  using Kind = Entropy::Move::Kind;
  std::vector<rl::PossibleMove> moves;
  if (mover == kChance) {
    for (std::uint8_t colour = 1; colour <= static_cast<std::uint8_t>(size); ++colour) {
      moves.push_back({encode(Entropy::Move{Kind::kDraw, colour, 0, 0}), {.kind = colour}});
    }
    return moves;
  }
  const Cells board = Entropy(size).board();
  for_each_bit(board, [&](std::uint8_t to) {
    moves.push_back({encode(Entropy::Move{Kind::kPlace, 0, 0, to}), {.to = to}});
    for_each_bit(board, [&](std::uint8_t from) {
      if ((from / kStride == to / kStride) != (from % kStride == to % kStride)) {
        moves.push_back({encode(Entropy::Move{Kind::kSlide, 0, from, to}), {1, from, to}});
      }
    });
  });
  moves.push_back({encode(Entropy::Move{Kind::kPass, 0, 0, 0}), {.kind = 2}});
  return moves;
}

Seat write_planes(int size, const AnyState& any, rl::PlaneWriter& planes) {
  constexpr int kUsualScore = 100;
  const auto& state = any.as<Entropy::State>();
  for (int colour = 1; colour <= size; ++colour) {
    planes.add("chips of colour", rl::kNone, colour).mark(state.chips.of_colour(colour));
  }
  for (int colour = 1; colour <= size; ++colour) {
    planes.add("drawn colour", rl::kNone, colour).fill_if(state.drawn == colour);
  }
  planes.add("chips of the drawn colour")
      .mark(state.drawn == 0 ? 0 : state.chips.of_colour(state.drawn));
  planes.add("is chaos").fill_if(planes.seat(0) == state.chaos);
  planes.add("score").fill(state.chips.score(), kUsualScore);
  planes.add("score of the first round").fill(state.first_score, kUsualScore);
  return state.phase == Entropy::Phase::kSlide ? 1 - state.chaos : state.chaos;
}

}  // namespace
}  // namespace ludolab::entropy

ludolab::rl::Scheme ludolab::rl::entropy_scheme(int size) {
  return {.rows = size,
          .columns = size,
          .views = std::vector(2, rectangle_view(size, size, entropy::kStride)),
          .symmetries = square_symmetries(size),
          .seats_differ = true,
          .possible_moves = std::bind_front(entropy::possible_moves, size),
          .write_planes = std::bind_front(entropy::write_planes, size)};
}
