#pragma once

#include <compare>
#include <functional>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/rl/plane_writer.hpp"

namespace ludolab::rl {

/// What identifies a move: its cells, and a kind for moves whose cells are the same. Actions are
/// numbered in this order.
struct Route {
  int kind = 0;
  int from = kNone;
  int to = kNone;
  int chosen = kNone;  ///< a third cell, such as that of an arrow

  friend auto operator<=>(const Route&, const Route&) = default;
};

struct PossibleMove {
  AnyMove move;
  Route route;
};

/// What a game declares, so that an Encoding can turn its positions and moves into arrays.
struct Scheme {
  int rows = 0;
  int columns = 0;
  /// By seat, the square on which it sees each cell, as `row * columns + column`.
  std::vector<CellMap> views;
  /// The rotations and reflections of the cells that leave the rules as they are.
  std::vector<CellMap> symmetries;
  /// Whether the seats differ in a way that their views do not show.
  bool seats_differ = false;

  /// Lists a superset of the moves of a seat, or of kChance. A move may come several times. Moves
  /// may share a route if they are never legal together.
  std::function<std::vector<PossibleMove>(Seat mover)> possible_moves;
  /// Adds the same planes for every position, and returns the seat whose turn it is, also while
  /// chance moves for that seat.
  std::function<Seat(const AnyState&, PlaneWriter&)> write_planes;
};

/// The view of a rectangle whose rows are `stride` cells apart.
CellMap rectangle_view(int rows, int columns, int stride);
/// The same view, rotated by 180°.
CellMap rotated_view(CellMap view, int squares);
/// The eight symmetries of a square whose rows are eight cells apart.
std::vector<CellMap> square_symmetries(int size);

}  // namespace ludolab::rl
