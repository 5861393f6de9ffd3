#include "ludolab/core/games/race/games.hpp"

namespace ludolab::race {
namespace {

enum Kind { kKing, kQueen, kRook, kBishop, kKnight, kPawn };
constexpr std::array kChessNames = {"king", "queen", "rook", "bishop", "knight", "pawn"};

std::vector<Movement> chess_movements() {
  const std::vector<Point> straight = both_ways({{1, 0}, {0, 1}});
  const std::vector<Point> diagonal = both_ways({{1, 1}, {-1, 1}});
  const std::vector<Point> both = both_ways({{1, 0}, {0, 1}, {1, 1}, {-1, 1}});
  const std::vector<Point> leaps = both_ways({{1, 2}, {2, 1}, {-1, 2}, {-2, 1}});
  return {{both}, {both, both}, {straight, straight}, {diagonal, diagonal}, {leaps}, {diagonal}};
}

}  // namespace

Rules chelma_rules(int deadline) {
  Rules rules{.grid = Grid::square(8),
              .movements = chess_movements(),
              .legend = "White (seat 0) is in capitals and heads for a8; Black heads for h1",
              .colours = {Colour::kWhite, Colour::kBlack},
              .deadline = deadline};
  const std::vector<Point> corner = {{7, 0}, {6, 1}, {6, 0}, {7, 1}};
  const std::vector<Point> rim = {{4, 0}, {5, 0}, {5, 1}, {6, 2}, {7, 2}, {7, 3}};
  for (const Seat seat : {0, 1}) {
    const auto side = [&](Seat whose, std::vector<Point> points) {
      for (Point& point : points) {
        point = whose == 0 ? point : rules.grid.turned(point);
      }
      return points;
    };
    const auto add = [&](Kind kind, const std::vector<Point>& start) {
      const bool dropped = start.empty();
      rules.armies.push_back({.seat = seat,
                              .letter = (seat == 0 ? "KQRBNP" : "kqrbnp")[kind],
                              .movement = kind,
                              .start = side(seat, start),
                              .target = side(1 - seat, dropped ? rim : corner),
                              .tip = side(1 - seat, corner).front(),
                              .in_hand = dropped ? 2 : 0,
                              .drop_cells = dropped ? side(seat, rim) : std::vector<Point>(),
                              .kind = kChessNames[kind]});
    };
    add(kKing, {corner[0]});
    add(kQueen, {corner[1]});
    add(kPawn, {corner[2], corner[3]});
    for (const Kind kind : {kRook, kBishop, kKnight}) {
      add(kind, {});
    }
  }
  return rules;
}

}  // namespace ludolab::race
