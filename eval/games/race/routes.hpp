#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

/// One army's shortest paths on an empty board, from each cell to each cell of its target.
struct ShortestPaths {
  struct Path {
    int goal;
    WideCells first_steps;  ///< the steps that bring the piece nearer
    int steps;
    int sideways;
    int depth;  ///< the cells of the seat's targets between the goal and the open board
  };

  struct Place {
    std::vector<Path> paths;  ///< to each target cell, nearest first
    int to_leave = 0;         ///< steps out of the home camp
  };

  std::array<Place, kMaxCells> places;
  int depth = 0;          ///< of the deepest target cell
  int stand_in = 0;       ///< the cell where a piece in hand counts as standing
  bool walks = false;     ///< the army is never dropped and cannot jump
  bool fans_out = false;  ///< each piece claims a cell, or else all would wait beside the nearest
};

ShortestPaths find_paths(const Rules& rules, const Army& army);

/// What a piece adds to the features, in one SIMD vector so that one addition does all.
struct RouteTerms {
  using Terms = std::int32_t __attribute__((vector_size(32)));
  static constexpr int kSteps = 0;
  static constexpr int kDeepSteps = 1;
  static constexpr int kSquaredSteps = 2;
  static constexpr int kSideways = 3;
  static constexpr int kToLeave = 4;
  static constexpr int kDepth = 5;
};

/// ShortestPaths in the form that evaluation reads.
template <int kBits>
struct ArmyRoutes : RouteTerms {
  using Cells = Bitboard<kBits>;

  struct Route {
    Terms terms{};
    Cells goal;
    Cells first_steps = Cells::all();
  };

  [[gnu::cold, gnu::noinline]] explicit ArmyRoutes(const ShortestPaths& found)
      : goals(found.places[found.stand_in].paths.size()),
        depth(found.depth),
        stand_in(found.stand_in),
        walks(found.walks),
        fans_out(found.fans_out),
        routes(kBits * goals) {
    for (int cell = 0; cell < kBits; ++cell) {
      const auto& [paths, to_leave] = found.places[cell];
      if (paths.empty()) {
        continue;
      }
      for (std::size_t index = cell * goals; const ShortestPaths::Path& path : paths) {
        routes[index++] = {
            Terms{path.steps, path.steps * depth, path.steps * path.steps, path.sideways, to_leave},
            Cells::of(path.goal), Cells::truncated(path.first_steps)};
      }
      steps[cell] = paths.front().steps;
      if (steps[cell] == 0) {
        fixed_routes[cell].terms[kDepth] = paths.front().depth;
        fixed_routes[cell].goal = Cells::of(cell);
      } else if (!chooses()) {
        fixed_routes[cell] = routes[cell];
        fixed_routes[cell].goal = {};
      }
    }
  }

  /// Whether the route of a piece outside the target depends on the other pieces.
  [[nodiscard]] bool chooses() const { return goals > 1 || walks || fans_out; }

  /// Returns the route to the nearest free target cell or, if none is free, the longest route.
  [[nodiscard]] const Route& to_free_goal(int cell, Cells taken) const {
    const auto first = routes.begin() + cell * goals;
    return *std::find_if(first, first + goals - 1,
                         [&](const Route& route) { return !route.goal.meets(taken); });
  }

  std::size_t goals;
  int depth;
  int stand_in;
  bool walks;
  bool fans_out;
  std::vector<Route> routes;  ///< by cell, one to each goal, nearest first
  /// By cell, what a piece there adds wherever the others are. Only one that has arrived has a
  /// goal.
  std::array<Route, kBits> fixed_routes{};
  std::array<int, kBits> steps{};  ///< by cell, to the nearest goal
};

}  // namespace ludolab::race
