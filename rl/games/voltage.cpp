#include "ludolab/core/games/voltage/voltage.hpp"

#include <functional>

#include "ludolab/rl/games/schemes.hpp"

namespace ludolab::voltage {
namespace {

constexpr int kUsualPoints = 20;

Cells all_cells(const HighVoltage& game) {
  const Board board = game.start().board;
  return board.empty | board.filled;
}

std::vector<rl::PossibleMove> possible_moves(const HighVoltage& game, Seat mover) {
  using Move = HighVoltage::Move;
  std::vector<rl::PossibleMove> moves;
  const auto add = [&](Move move) {
    moves.push_back({encode(move), {.kind = kSides + static_cast<int>(moves.size())}});
  };
  if (mover == kChance) {
    for (int kind = 0; kind < std::ssize(game.tiles().kinds); ++kind) {
      add(Move::of(Move::Kind::kDraw, kind));
    }
    for (int company = 0; company < kCompanies; ++company) {
      add(Move::of(Move::Kind::kDeal, company));
    }
    // This is how a seat sees another's secret deal.
    add(Move::of(Move::Kind::kDeal, HighVoltage::kUnknown));
    return moves;
  }
  add(Move::of(Move::Kind::kPass));
  for (int side = 0; side < kSides; ++side) {
    for_each_bit(all_cells(game), [&](int cell) {
      moves.push_back({encode(Move::of(Move::Kind::kLay, side, cell)), {.kind = side, .to = cell}});
    });
  }
  return moves;
}

/// Adds a plane for each property of a face, and marks the cells for which `cells_where` says that
/// it holds.
template <class CellsWhere>
void write_faces(rl::PlaneWriter& planes, const std::array<std::string_view, 3>& names,
                 CellsWhere cells_where) {
  planes.add(names[0]).mark(cells_where([](const Face& face) { return face.has_station(); }));
  for (int side = 0; side < kSides; ++side) {
    for (int company = 0; company < kCompanies; ++company) {
      planes.add(names[1], rl::kNone, side * kCompanies + company)
          .mark(cells_where([&](const Face& face) {
            return face.is_wired(side) && face.company[side] == company;
          }));
    }
  }
  for (int side = 0, link = 0; side < kSides; ++side) {
    for (int exit = side + 1; exit < kSides; ++exit) {
      planes.add(names[2], rl::kNone, link++).mark(cells_where([&](const Face& face) {
        return face.is_wired(side) && face.exit[side] == exit;
      }));
    }
  }
}

Seat write_planes(const HighVoltage& game, const AnyState& any, rl::PlaneWriter& planes) {
  const auto& state = any.as<HighVoltage::State>();
  const TileSet& set = game.tiles();
  planes.add("tiles").mark(state.board.filled);
  write_faces(planes, {"stations", "segments", "links"}, [&](auto holds) {
    Cells cells = 0;
    for_each_bit(state.board.filled, [&](int cell) {
      cells |= holds(set.faces[state.board.faces[cell]]) ? only(cell) : 0;
    });
    return cells;
  });
  const Face& drawn =
      set.faces[state.drawn == HighVoltage::kUnknown ? 0 : set.kinds[state.drawn].first_face];
  write_faces(planes, {"drawn station", "drawn segment", "drawn link"}, [&](auto holds) {
    return holds(drawn) ? state.board.empty | state.board.filled : 0;
  });
  for (int kind = 0; kind < std::ssize(set.kinds); ++kind) {
    planes.add("bag", rl::kNone, kind).fill(state.bag[kind], std::max(set.kinds[kind].count, 1));
  }
  for (int company = 0; company < kCompanies; ++company) {
    planes.add("points of company", rl::kNone, company).fill(state.points[company], kUsualPoints);
  }
  for (int owner = 0; owner < planes.seats(); ++owner) {
    planes.add("tokens", owner).fill(state.tokens[planes.seat(owner)], kUsualPoints);
    for (int company = 0; company < kCompanies; ++company) {
      planes.add("company", owner, company).fill_if(state.companies[planes.seat(owner)] == company);
    }
  }
  return state.layer;
}

}  // namespace
}  // namespace ludolab::voltage

ludolab::rl::Scheme ludolab::rl::voltage_scheme(const voltage::HighVoltage& game) {
  const int size = std::popcount(voltage::all_cells(game) & 0xff);
  return {.rows = size,
          .columns = size,
          .views = std::vector(game.seats(), rectangle_view(size, size, voltage::kStride)),
          .possible_moves = std::bind_front(voltage::possible_moves, std::cref(game)),
          .write_planes = std::bind_front(voltage::write_planes, std::cref(game))};
}
