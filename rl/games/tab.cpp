#include "ludolab/core/games/tab/tab.hpp"

#include <functional>

#include "ludolab/rl/games/schemes.hpp"

namespace ludolab::tab {
namespace {

std::vector<rl::PossibleMove> possible_moves(const Track& track, Seat mover) {
  std::vector<rl::PossibleMove> moves;
  if (mover == kChance) {
    for (std::uint8_t sticks = 0; sticks < kThrows; ++sticks) {
      moves.push_back({encode(Move{Move::Kind::kThrow, sticks, 0, 0}), {.kind = sticks}});
    }
    return moves;
  }
  const auto add = [&](Move::Kind kind, std::uint8_t sticks, int from, int to) {
    const Move move{kind, sticks, track.view(mover, from), track.view(mover, to)};
    moves.push_back({encode(move), {static_cast<int>(kind), move.from, move.to}});
  };
  for (int place = 0; place < track.rows() * track.columns(); ++place) {
    const int row = place / track.columns();
    const int from = cell_at(row, place % track.columns());
    for (std::uint8_t sticks = 0; sticks < kThrows; ++sticks) {
      const int step = step_of(from) + kThrowSteps[sticks];
      const int turn = step < track.columns() ? 0 : 1;
      for (const int next : {row - turn, row + turn}) {
        if (next < 0 || next >= track.rows()) {
          continue;
        }
        const int to = cell_at(next, step % track.columns());
        add(Move::Kind::kWhole, sticks, from, to);
        if (kThrowSteps[sticks] == 1) {
          add(Move::Kind::kSplit, sticks, from, to);
        }
      }
    }
  }
  moves.push_back(
      {encode(Move{Move::Kind::kPass, 0, 0, 0}), {.kind = static_cast<int>(Move::Kind::kPass)}});
  return moves;
}

Seat write_planes(const Track& track, bool pools, const AnyState& any, rl::PlaneWriter& planes) {
  const auto& state = any.as<State>();
  for (const int owner : {0, 1}) {
    const Seat seat = planes.seat(owner);
    const rl::Plane pieces = planes.add("pieces", owner);
    const rl::Plane unconverted = planes.add("unconverted", owner);
    const rl::Plane reach = planes.add("reach", owner);
    for (int row = 0; row < track.rows(); ++row) {
      for_each_bit(occupied(state.sides[seat], row), [&](int step) {
        const int cell = track.view(seat, cell_at(row, step));
        const Stack stack = state.stacks[cell];
        pieces[cell] = stack.height;
        unconverted[cell] = stack.reach == 0 ? 1 : 0;
        reach[cell] = static_cast<float>(stack.reach) / static_cast<float>(track.rows());
      });
    }
  }
  for (int sticks = 0; sticks < kThrows; ++sticks) {
    planes.add("throws of", rl::kNone, kThrowSteps[sticks])
        .fill(static_cast<int>(state.unspent[sticks]), 1);
  }
  if (pools) {
    planes.add("throwing").fill_if(state.throwing);
  }
  return state.side;
}

}  // namespace
}  // namespace ludolab::tab

ludolab::rl::Scheme ludolab::rl::tab_scheme(const tab::Rules& rules) {
  const tab::Track track(rules.columns, rules.rows);
  const int squares = rules.rows * rules.columns;
  CellMap view(tab::kCells, kNone);
  for (int square = 0; square < squares; ++square) {
    view[track.cell_of({square % rules.columns, square / rules.columns})] = square;
  }
  return {.rows = rules.rows,
          .columns = rules.columns,
          .views = {view, rotated_view(view, squares)},
          .possible_moves = std::bind_front(tab::possible_moves, track),
          .write_planes = std::bind_front(tab::write_planes, track, rules.pool)};
}
