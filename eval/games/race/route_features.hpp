#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "ludolab/core/games/race/race.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/race/bearing.hpp"

namespace ludolab::race {

/// For races whose pieces differ in how they move or where they must go, so that the order of
/// their arrival matters.
template <int kBits>
class RouteFeatures {
  static constexpr auto kFeatures = std::to_array<Feature>({
      {"steps", -0.1, "steps from each piece to the nearest target cell that is left for it"},
      {"deep_steps", -0.15, "the same, times how deep in the camp that piece's target lies"},
      {"squared_steps", -0.005, "the sum of their squares: rear pieces count most"},
      {"sideways", -0.1, "columns from each piece to that cell"},
      {"shut_out", -0.25, "pieces whose every shortest way on is held by an arrived piece"},
      {"detours", -0.15, "extra steps round other pieces, for those that cannot jump"},
      {"arrived", 0.02, "pieces in their targets"},
      {"depth", 0.05, "how deep in the camp the arrived pieces stand"},
      {"to_leave", -0.4, "steps to clear its own camp"},
      {"overdue", -2, "the same, times the square of the share of the deadline gone"},
      {"credit", 0.15, "moves of handicap"},
      {"turn", 0.1, "1 for the seat to move"},
  });

  static consteval std::size_t id(std::string_view name) { return index_of(kFeatures, name); }

 public:
  using Cells = Bitboard<kBits>;
  using State = typename Race<kBits>::State;
  using Move = typename Race<kBits>::Move;
  using Piece = typename Race<kBits>::Piece;

  explicit RouteFeatures(const Race<kBits>& game) : course_(game.course()) {
    for (const Piece& piece : course_.pieces()) {
      if (piece.army == std::ssize(charts_)) {
        charts_.push_back(chart_of(piece));
      }
    }
  }

  static std::span<const Feature> declared() { return kFeatures; }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    const Rules& rules = course_.rules();
    const Cells settled = state.owned[seat] & course_.camps(seat).target;
    Cells taken;
    Sums sums;
    for (const Piece& piece : course_.pieces(seat)) {
      const int cell = state.cell_of[piece.index];
      if (!state.in_hand(piece.index) && piece.target.has(cell)) {
        taken |= Cells::of(cell);
        sums.depth += charts_[piece.army].places[cell].routes.front().depth;
      }
    }
    for (const Piece& piece : course_.pieces(seat)) {
      const Chart& chart = charts_[piece.army];
      const int cell = state.in_hand(piece.index) ? chart.stand_in : state.cell_of[piece.index];
      if (!piece.target.has(cell)) {
        const Route& route = add_traveller(chart, chart.places[cell], settled, taken, sums);
        sums.detours += chart.walks ? detour(state, piece, piece.target - taken, route.steps) : 0;
        if (chart.fans_out) {
          taken |= route.goal;
        }
      }
    }
    const double deadline_gone =
        rules.deadline
            ? std::clamp(static_cast<double>(state.ply) / (*rules.deadline * rules.seats), 0.0, 1.0)
            : 0;
    add(id("steps"), sums.steps);
    add(id("deep_steps"), sums.deep_steps);
    add(id("squared_steps"), sums.squared_steps);
    add(id("sideways"), sums.sideways);
    add(id("shut_out"), sums.shut_out);
    add(id("detours"), sums.detours);
    add(id("arrived"), state.arrived[seat]);
    add(id("depth"), sums.depth);
    add(id("to_leave"), sums.to_leave);
    add(id("overdue"), sums.to_leave * deadline_gone * deadline_gone);
    add(id("credit"), std::max(rules.handicap.value_or(0) * (seat == 0 ? -1 : 1), 0));
    add(id("turn"), state.side == seat ? 1 : 0);
  }

  /// The steps that the move saves, with a bonus for pieces that must go deep.
  [[nodiscard]] int prior(const State& state, Move move) const {
    if (move == Race<kBits>::kPass || state.ply < 0) {
      return 0;
    }
    const Chart& chart = charts_[course_.piece_on(state, state.side, move.from).army];
    const int before = chart.places[move.from].routes.front().steps;
    const int after = chart.places[move.to].routes.front().steps;
    return (before - after) * (10 + 10 * chart.depth + before);
  }

 private:
  /// The least that counts for a cell that a piece can never reach.
  static constexpr int kNoWay = 12;
  using Distances = std::array<int, kBits>;

  struct Route {
    Cells goal;
    Cells first_steps;  ///< the ones that bring the piece nearer
    int steps;
    int sideways;
    int depth;

    /// No tie is left to the order of the cells, which differs between the seats.
    [[nodiscard]] std::array<int, 3> rank() const { return {steps, sideways, depth}; }
  };

  struct Place {
    std::vector<Route> routes;  ///< to each target cell, nearest first
    int to_leave;               ///< steps out of the home camp
  };

  /// What each cell means to one army.
  struct Chart {
    std::array<Place, kBits> places;
    int depth;      ///< of its deepest target cell
    int stand_in;   ///< the cell where a piece in hand counts as standing
    bool walks;     ///< it is never dropped and cannot jump
    bool fans_out;  ///< each piece claims a cell, or else all would wait beside the nearest
  };

  struct Sums {
    int steps = 0;
    int deep_steps = 0;
    int squared_steps = 0;
    int sideways = 0;
    int shut_out = 0;
    int detours = 0;
    int depth = 0;
    int to_leave = 0;
  };

  /// A piece for which no target cell is left gets the longest way, until another makes room.
  static const Route& add_traveller(const Chart& chart, const Place& place, Cells settled,
                                    Cells taken, Sums& sums) {
    const auto free = std::ranges::find_if(
        place.routes, [&](const Route& route) { return !route.goal.meets(taken); });
    const Route& route = free == place.routes.end() ? place.routes.back() : *free;
    sums.steps += route.steps;
    sums.deep_steps += route.steps * chart.depth;
    sums.squared_steps += route.steps * route.steps;
    sums.sideways += route.sideways;
    sums.shut_out += route.first_steps.within(settled) ? 1 : 0;
    sums.to_leave += place.to_leave;
    return route;
  }

  /// How many more than `direct` steps the way over empty cells takes. Obstacles move in time, so
  /// even one with no way round counts for only a few.
  [[nodiscard]] int detour(const State& state, const Piece& piece, Cells goals, int direct) const {
    constexpr int kLongestDetour = 4;
    Cells reached = Cells::of(state.cell_of[piece.index]);
    int steps = 0;
    for (; steps < direct + kLongestDetour && !reached.meets(goals); ++steps) {
      reached |= course_.mover(piece).steps(reached) - state.occupied;
    }
    return std::max(steps - direct, 0);
  }

  /// Calls `visit(cells, steps)` with the cells that are ever further from the goals.
  template <class Visit>
  void for_each_ring(const Piece& piece, Cells goals, Visit visit) const {
    Cells reached = goals;
    for (int steps = 0; goals.any(); ++steps) {
      visit(goals, steps);
      goals = course_.mover(piece).steps_back(goals) - reached;
      reached |= goals;
    }
  }

  /// Steps on an empty board.
  [[nodiscard]] Distances distances(const Piece& piece, Cells goals) const {
    Distances steps;
    steps.fill(-1);
    for_each_ring(piece, goals, [&](Cells ring, int count) {
      ring.for_each([&](int cell) { steps[cell] = count; });
    });
    std::ranges::replace(steps, -1, std::max(std::ranges::max(steps) + 1, kNoWay));
    return steps;
  }

  /// How many cells of its seat's camp lie between a target cell and the open board.
  [[nodiscard]] int depth_of(Seat seat, int cell) const {
    const Grid& grid = course_.grid();
    Cells open;
    for (const Piece& piece : course_.pieces(seat)) {
      for_each_ring(piece, piece.target, [&](Cells ring, int /*steps*/) { open |= ring; });
    }
    int nearest = kNoWay;
    (open - course_.camps(seat).target).for_each([&](int outside) {
      nearest = std::min(nearest, grid.steps_between(grid.point_of(cell), grid.point_of(outside)));
    });
    return nearest - 1;
  }

  [[nodiscard]] Chart chart_of(const Piece& piece) const {
    const Grid& grid = course_.grid();
    const Distances out = distances(piece, course_.board() - course_.camps(piece.seat).home);
    const std::vector<Point>& drop_cells = course_.rules().armies[piece.army].drop_cells;
    Chart chart{
        .stand_in = drop_cells.empty() ? 0 : grid.cell_of(drop_cells.front()),
        .walks = piece.drop_cells.none() && !course_.rules().movements[piece.movement].jumps(),
        .fans_out =
            drop_cells.empty() && !lies_round_its_tip(grid, course_.rules().armies[piece.army])};
    piece.target.for_each([&](int goal) {
      const Distances steps = distances(piece, Cells::of(goal));
      const int depth = depth_of(piece.seat, goal);
      chart.depth = std::max(chart.depth, depth);
      course_.board().for_each([&](int cell) {
        Route route{Cells::of(goal),
                    {},
                    steps[cell],
                    std::abs(grid.point_of(cell).column - grid.point_of(goal).column),
                    depth};
        course_.mover(piece).steps(cell).for_each([&](int next) {
          route.first_steps |= steps[next] < steps[cell] ? Cells::of(next) : Cells();
        });
        auto& routes = chart.places[cell].routes;
        routes.insert(std::ranges::upper_bound(routes, route.rank(), {}, &Route::rank), route);
        chart.places[cell].to_leave = out[cell];
      });
    });
    return chart;
  }

  const CompiledRules<kBits>& course_;
  std::vector<Chart> charts_;
};

}  // namespace ludolab::race
