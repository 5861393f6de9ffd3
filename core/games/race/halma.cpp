

#include <map>

#include <fmt/core.h>

#include "ludolab/core/games/race/games.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::race {
namespace {

/// The corners go clockwise from a1.
Point from_corner(Point offset, int corner, int size) {
  return {corner >= 2 ? size - 1 - offset.column : offset.column,
          corner == 1 || corner == 2 ? size - 1 - offset.row : offset.row};
}

std::vector<Point> camp(const HalmaBoard& board, int corner) {
  static const std::map<int, std::vector<int>> row_lengths = {
      {3, {2, 1}},        {6, {3, 2, 1}},        {10, {4, 3, 2, 1}},
      {13, {4, 4, 3, 2}}, {15, {5, 4, 3, 2, 1}}, {19, {5, 5, 4, 3, 2}}};
  std::vector<Point> points;
  int row = 0;
  for (const int length : row_lengths.at(board.pieces)) {
    for (int column = 0; column < length; ++column) {
      points.push_back(from_corner({column, row}, corner, board.size));
    }
    ++row;
  }
  return points;
}

}  // namespace

Rules halma_rules(const HalmaBoard& board, Jump jump) {
  const std::vector<Point> king = both_ways({{1, 0}, {-1, 1}, {0, 1}, {1, 1}});
  Rules rules{.grid = Grid::square(board.size),
              .seats = board.players,
              .movements = {{.steps = king, .jump_directions = king, .jump = jump}}};
  for (Seat seat = 0; seat < board.players; ++seat) {
    const int corner = seat * 4 / board.players;
    const int opposite = (corner + 2) % 4;
    const Army army{.seat = seat,
                    .letter = static_cast<char>('A' + seat),
                    .start = camp(board, corner),
                    .target = camp(board, opposite),
                    .tip = from_corner({0, 0}, opposite, board.size)};
    for (const Army& other : rules.armies) {
      if (std::ranges::find_first_of(army.start, other.start) != army.start.end()) {
        throw InputError(fmt::format(
            "{} camps with pieces={} would overlap on a board of size={}; use fewer pieces or a "
            "larger board",
            board.players, board.pieces, board.size));
      }
    }
    rules.armies.push_back(army);
  }
  return rules;
}

}  // namespace ludolab::race
