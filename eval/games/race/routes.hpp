#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// One army's shortest paths on an empty board, from each cell to each cell of its target.
template <int kBits>
struct ArmyRoutes {
  using Cells = Bitboard<kBits>;

  struct Route {
    Cells goal;
    Cells first_steps;  ///< the steps that bring the piece nearer
    int steps;
    int sideways;
    int depth;  ///< the cells of the seat's targets between the goal and the open board
  };

  struct Place {
    std::vector<Route> routes;  ///< to each target cell, nearest first
    int to_leave = 0;           ///< steps out of the home camp
  };

  std::array<Place, kBits> places;
  int depth = 0;          ///< of the deepest target cell
  int stand_in = 0;       ///< the cell where a piece in hand counts as standing
  bool walks = false;     ///< the army is never dropped and cannot jump
  bool fans_out = false;  ///< each piece claims a cell, or else all would wait beside the nearest

  /// Copies routes that were found at the greatest width.
  template <class Wide>
  void assign(const Wide& wide) {
    for (int cell = 0; cell < kBits; ++cell) {
      const auto& routes = wide.places[cell].routes;
      places[cell] = {std::vector<Route>(routes.size()), wide.places[cell].to_leave};
      for (std::size_t index = 0; const auto& route : routes) {
        places[cell].routes[index++] = {Cells::truncated(route.goal),
                                        Cells::truncated(route.first_steps), route.steps,
                                        route.sideways, route.depth};
      }
    }
    depth = wide.depth;
    stand_in = wide.stand_in;
    walks = wide.walks;
    fans_out = wide.fans_out;
  }
};

ArmyRoutes<kWidestBitboard> find_routes(const Rules& rules, const Army& army);

}  // namespace ludolab::race
