#include "ludolab/core/games/race/race.hpp"

#include <algorithm>
#include <functional>

#include "ludolab/eval/games/race/symmetries.hpp"
#include "ludolab/rl/games/grid_view.hpp"
#include "ludolab/rl/games/schemes.hpp"

namespace ludolab::race {
namespace {

/// A superset of the cells on which one move from `from` can end.
std::vector<bool> possible_destinations(const Grid& grid, Movement movement, Point from) {
  const std::vector<Point> steps = std::exchange(movement.steps, {});
  std::vector<bool> reached = reachable_cells(grid, movement, {from});
  for (const Point step : steps) {
    if (grid.contains(from + step)) {
      reached[grid.cell_of(from + step)] = true;
    }
  }
  reached[grid.cell_of(from)] = false;
  return reached;
}

std::vector<rl::PossibleMove> possible_moves(const Rules& rules, Seat mover) {
  constexpr int kPassKind = 1 + kMaxPieces;
  const Grid& grid = rules.grid;
  std::vector<rl::PossibleMove> moves;
  for (int index = 0, drop_kind = 0; index < std::ssize(rules.armies); ++index) {
    const Army& army = rules.armies[index];
    if (army.seat != mover) {
      continue;
    }
    ++drop_kind;
    for (const Point point : army.drop_cells) {
      const int to = grid.cell_of(point);
      moves.push_back({encode(move_of(kHand + index, to)), {.kind = drop_kind, .to = to}});
    }
    for (const Point point :
         std::span(grid.points)
             .first(rules.is_first_with_its_movement(index) ? grid.points.size() : 0)) {
      const int from = grid.cell_of(point);
      const auto reached = possible_destinations(grid, rules.movements[army.movement], point);
      for (int to = 0; to < std::ssize(reached); ++to) {
        if (reached[to]) {
          moves.push_back({encode(move_of(from, to)), {0, from, to}});
        }
      }
    }
  }
  if (mover != kChance) {
    moves.push_back({encode(kPass), {.kind = kPassKind}});
  }
  return moves;
}

/// Writes a plane for each army of each seat. Seats with fewer armies get empty planes.
template <int kBits>
class ArmyPlanes {
 public:
  explicit ArmyPlanes(const Rules& rules)
      : board_(rl::is_a_rectangle(rules.grid) ? Cells() : cells_of(rules, rules.grid.points)),
        has_drops_(rules.has_drops()),
        last_ply_(rules.limit * rules.seats) {
    for (int piece = 0; const Army& army : rules.armies) {
      armies_[army.seat].push_back({piece, army.size()});
      targets_[army.seat] |= cells_of(rules, army.target);
      piece += army.size();
    }
    const auto most = std::ranges::max(armies_, {}, &std::vector<Pieces>::size).size();
    std::ranges::for_each(armies_, [&](std::vector<Pieces>& armies) { armies.resize(most); });
  }

  Seat operator()(const AnyState& any, rl::PlaneWriter& planes) const {
    const auto& state = any.as<typename Race<kBits>::State>();
    for (int owner = 0; owner < planes.seats(); ++owner) {
      const std::vector<Pieces>& armies = armies_[planes.seat(owner)];
      for (int army = 0; army < std::ssize(armies); ++army) {
        write_army(state, armies[army], owner, armies.size() > 1 ? army : rl::kNone, planes);
      }
    }
    planes.add("target", 0).mark(targets_[planes.seat(0)]);
    if (board_.any()) {
      planes.add("board").mark(board_);
    }
    planes.add("plies").fill(std::max(state.ply, 0), last_ply_);
    return state.side;
  }

 private:
  using Cells = Bitboard<kBits>;

  struct Pieces {
    int first = 0;
    int count = 0;
  };

  static Cells cells_of(const Rules& rules, std::span<const Point> points) {
    return Cells::truncated(rules.grid.cells_of(points));
  }

  void write_army(const Position<kBits>& position, Pieces army, int owner, int number,
                  rl::PlaneWriter& planes) const {
    const rl::Plane plane = planes.add("pieces", owner, number);
    int in_hand = 0;
    for (int piece = army.first; piece < army.first + army.count; ++piece) {
      if (position.in_hand(piece)) {
        ++in_hand;
      } else {
        plane[position.cell_of[piece]] = 1;
      }
    }
    if (has_drops_) {
      planes.add("hand", owner, number).fill(in_hand, army.count);
    }
  }

  std::array<std::vector<Pieces>, kMaxSeats> armies_;
  std::array<Cells, kMaxSeats> targets_;
  Cells board_;  ///< empty if it fills the rectangle
  bool has_drops_;
  int last_ply_;
};

rl::Scheme scheme_without_planes(const Rules& rules) {
  const Symmetries symmetries = find_symmetries(rules);
  rl::Scheme scheme{.rows = rules.grid.rows,
                    .columns = rules.grid.columns,
                    .seats_differ = true,
                    .possible_moves = std::bind_front(possible_moves, rules)};
  for (const Perspective& perspective : symmetries.perspectives) {
    scheme.views.push_back(rl::grid_view(rules.grid, perspective.cells));
  }
  for (const Symmetry& symmetry : symmetries.of_the_rules) {
    // One that exchanges armies would also have to exchange their planes.
    if (std::ranges::is_sorted(symmetry.armies)) {
      scheme.symmetries.push_back(symmetry.cells);
    }
  }
  return scheme;
}

}  // namespace
}  // namespace ludolab::race

namespace ludolab::rl {

template <int kBits>
Scheme race_scheme(const race::Rules& rules) {
  Scheme scheme = race::scheme_without_planes(rules);
  scheme.write_planes = race::ArmyPlanes<kBits>(rules);
  return scheme;
}

template Scheme race_scheme<64>(const race::Rules&);
template Scheme race_scheme<128>(const race::Rules&);
template Scheme race_scheme<256>(const race::Rules&);

}  // namespace ludolab::rl
