#include "ludolab/core/games/xiangqi/xiangqi.hpp"

#include <cstdlib>

#include "ludolab/core/games/xiangqi/placement.hpp"
#include "ludolab/rl/games/schemes.hpp"

namespace ludolab::xiangqi {
namespace {

bool is_possible_move(Seat seat, int from, int to) {
  const int across = std::abs(file_of(to) - file_of(from));
  const int along = std::abs(rank_of(to) - rank_of(from));
  if (across == along) {
    const Kind kind = across == 1 ? kAdvisor : kElephant;
    return (across == 1 || across == 2) && can_stand_on(seat, kind, from) &&
           can_stand_on(seat, kind, to);
  }
  return across * along == 0 || across * along == 2;
}

std::vector<rl::PossibleMove> possible_moves(Seat mover) {
  std::vector<rl::PossibleMove> moves;
  for (std::uint8_t from = 0; from < kCells && mover != kChance; ++from) {
    for (std::uint8_t to = 0; to < kCells; ++to) {
      if (is_possible_move(mover, from, to)) {
        moves.push_back({encode(Xiangqi::Move{from, to}), {.from = from, .to = to}});
      }
    }
  }
  return moves;
}

Seat write_planes(const AnyState& any, rl::PlaneWriter& planes) {
  static constexpr std::array<std::string_view, kGeneral> kPlaneNames = {
      "chariots", "cannons", "horses", "soldiers", "elephants", "advisors", "general"};
  const auto& state = any.as<Xiangqi::State>();
  for (const int owner : {0, 1}) {
    for (int kind = kChariot; kind <= kGeneral; ++kind) {
      const rl::Plane plane = planes.add(kPlaneNames[kind - kChariot], owner);
      for_each_cell(state.board.pieces(planes.seat(owner), static_cast<Kind>(kind)),
                    [&](int cell) { plane[cell] = 1; });
    }
  }
  planes.add("quiet plies").fill(state.quiet_plies, Xiangqi::kMaxQuietPlies);
  return state.side;
}

}  // namespace
}  // namespace ludolab::xiangqi

ludolab::rl::Scheme ludolab::rl::xiangqi_scheme() {
  using xiangqi::kCells, xiangqi::kFiles, xiangqi::kRanks;
  const CellMap view = rectangle_view(kRanks, kFiles, kFiles);
  CellMap mirror = view;
  for (int& cell : mirror) {
    cell += kFiles - 1 - 2 * xiangqi::file_of(cell);
  }
  return {.rows = kRanks,
          .columns = kFiles,
          .views = {view, rotated_view(view, kCells)},
          .symmetries = {mirror},
          .possible_moves = xiangqi::possible_moves,
          .write_planes = xiangqi::write_planes};
}
