#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "ludolab/core/games/race/race.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/race/routes.hpp"

namespace ludolab::race {

/// Shortest-path features, for races whose pieces differ in how they move or where they must go, so
/// that the order of their arrival matters.
template <int kBits>
class RouteFeatures {
  static constexpr auto kFeatures = std::to_array<Feature>({
      {"steps", -0.1, "steps from each piece to the nearest target cell that is left for it"},
      {"deep_steps", -0.15, "each piece's steps, times how deep in the camp its target lies"},
      {"squared_steps", -0.005,
       "the sum of the squares of the pieces' steps: rear pieces count most"},
      {"sideways", -0.1, "columns from each piece to its nearest free target cell"},
      {"shut_out", -0.25, "pieces whose every shortest path is blocked by an arrived piece"},
      {"detours", -0.15, "extra steps round other pieces, for those that cannot jump"},
      {"arrived", 0.02, "pieces in their targets"},
      {"depth", 0.05, "how deep in the camp the arrived pieces stand"},
      {"to_leave", -0.4, "steps to clear its own camp"},
      {"overdue", -2, "steps to clear its own camp, times the squared share of the deadline gone"},
      {"credit", 0.15, "moves of handicap"},
      {"turn", 0.1, "1 for the seat to move"},
  });

  static consteval std::size_t id(std::string_view name) { return index_of(kFeatures, name); }

 public:
  using Cells = Bitboard<kBits>;
  using State = typename Race<kBits>::State;
  using Piece = typename Race<kBits>::Piece;

  [[gnu::cold]] explicit RouteFeatures(const Race<kBits>& game)
      : compiled_(game.compiled()), armies_(compiled_.rules().armies.size()) {
    for (std::size_t army = 0; army < armies_.size(); ++army) {
      armies_[army].assign(find_routes(compiled_.rules(), compiled_.rules().armies[army]));
    }
  }

  static std::span<const Feature> declared() { return kFeatures; }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    const Rules& rules = compiled_.rules();
    const Cells settled = state.owned[seat] & compiled_.camps(seat).target;
    Cells taken;
    Sums sums;
    for (const Piece& piece : compiled_.pieces(seat)) {
      const int cell = state.cell_of[piece.index];
      if (!state.in_hand(piece.index) && piece.target.has(cell)) {
        taken |= Cells::of(cell);
        sums.depth += armies_[piece.army].places[cell].routes.front().depth;
      }
    }
    for (const Piece& piece : compiled_.pieces(seat)) {
      const ArmyRoutes<kBits>& table = armies_[piece.army];
      const int cell = state.in_hand(piece.index) ? table.stand_in : state.cell_of[piece.index];
      if (!piece.target.has(cell)) {
        const Route& route = add_route(table, table.places[cell], settled, taken, sums);
        sums.detours += table.walks ? detour(state, piece, piece.target - taken, route.steps) : 0;
        if (table.fans_out) {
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

  /// Orders moves by the steps that they save, with a bonus for pieces that must go deep.
  [[nodiscard]] int prior(const State& state, Move move) const {
    if (move == kPass || state.ply < 0) {
      return 0;
    }
    const ArmyRoutes<kBits>& table = armies_[compiled_.piece_on(state, state.side, move.from).army];
    const int before = table.places[move.from].routes.front().steps;
    const int after = table.places[move.to].routes.front().steps;
    return (before - after) * (10 + 10 * table.depth + before);
  }

 private:
  using Route = typename ArmyRoutes<kBits>::Route;
  using Place = typename ArmyRoutes<kBits>::Place;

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

  /// Adds the route to the nearest free target cell or, if none is free, the longest route.
  static const Route& add_route(const ArmyRoutes<kBits>& table, const Place& place, Cells settled,
                                Cells taken, Sums& sums) {
    const auto free = std::ranges::find_if(
        place.routes, [&](const Route& route) { return !route.goal.meets(taken); });
    const Route& route = free == place.routes.end() ? place.routes.back() : *free;
    sums.steps += route.steps;
    sums.deep_steps += route.steps * table.depth;
    sums.squared_steps += route.steps * route.steps;
    sums.sideways += route.sideways;
    sums.shut_out += route.first_steps.within(settled) ? 1 : 0;
    sums.to_leave += place.to_leave;
    return route;
  }

  /// Returns how many more than `direct` steps the path over empty cells takes, by flood fill. The
  /// result is capped, since obstacles move in time.
  [[nodiscard]] int detour(const State& state, const Piece& piece, Cells goals, int direct) const {
    constexpr int kLongestDetour = 4;
    Cells reached = Cells::of(state.cell_of[piece.index]);
    int steps = 0;
    for (; steps < direct + kLongestDetour && !reached.meets(goals); ++steps) {
      reached |= compiled_.generator(piece).steps(reached) - state.occupied;
    }
    return std::max(steps - direct, 0);
  }

  const CompiledRules<kBits>& compiled_;
  std::vector<ArmyRoutes<kBits>> armies_;
};

}  // namespace ludolab::race
