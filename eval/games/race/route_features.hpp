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
class RouteFeatures : RouteTerms {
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

  [[gnu::cold]] explicit RouteFeatures(const Race<kBits>& game) : compiled_(game.compiled()) {
    for (const Army& army : compiled_.rules().armies) {
      armies_.emplace_back(find_paths(compiled_.rules(), army));
    }
    for (const Piece& piece : compiled_.pieces()) {
      if (armies_[piece.army].chooses()) {
        choosers_[piece.seat].push_back(piece);
      }
    }
  }

  static std::span<const Feature> declared() { return kFeatures; }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    const Rules& rules = compiled_.rules();
    const Cells settled = state.owned[seat] & compiled_.camps(seat).target;
    Cells taken;
    Terms sums{};
    int shut_out = 0;
    int detours = 0;
    const auto add_route = [&](const Route& route) {
      sums += route.terms;
      shut_out += route.first_steps.within(settled) ? 1 : 0;
    };
    for (const Piece& piece : compiled_.pieces(seat)) {
      const Route& route = armies_[piece.army].fixed_routes[cell_of(state, piece)];
      add_route(route);
      taken |= route.goal;
    }
    for (const Piece& piece : choosers_[seat]) {
      if (const int cell = cell_of(state, piece); !piece.target.has(cell)) {
        const Routes& army = armies_[piece.army];
        const Route& route = army.to_free_goal(cell, taken);
        add_route(route);
        detours += army.walks ? detour(state, piece, piece.target - taken, route.terms[kSteps]) : 0;
        taken |= army.fans_out ? route.goal : Cells();
      }
    }
    const double deadline_gone =
        rules.deadline
            ? std::clamp(static_cast<double>(state.ply) / (*rules.deadline * rules.seats), 0.0, 1.0)
            : 0;
    add(id("steps"), sums[kSteps]);
    add(id("deep_steps"), sums[kDeepSteps]);
    add(id("squared_steps"), sums[kSquaredSteps]);
    add(id("sideways"), sums[kSideways]);
    add(id("shut_out"), shut_out);
    add(id("detours"), detours);
    add(id("arrived"), state.arrived[seat]);
    add(id("depth"), sums[kDepth]);
    add(id("to_leave"), sums[kToLeave]);
    add(id("overdue"), sums[kToLeave] * deadline_gone * deadline_gone);
    add(id("credit"), std::max(rules.handicap.value_or(0) * (seat == 0 ? -1 : 1), 0));
    add(id("turn"), state.side == seat ? 1 : 0);
  }

  /// Orders moves by the steps that they save, with a bonus for pieces that must go deep.
  [[nodiscard]] int prior(const State& state, Move move) const {
    if (move == kPass || state.ply < 0) {
      return 0;
    }
    const Routes& army = armies_[compiled_.army_on(state, move.from)];
    const int before = army.steps[move.from];
    return (before - army.steps[move.to]) * (10 + 10 * army.depth + before);
  }

 private:
  using Routes = ArmyRoutes<kBits>;
  using Route = typename Routes::Route;

  [[nodiscard]] int cell_of(const State& state, const Piece& piece) const {
    return state.ply < 0 && state.in_hand(piece.index) ? armies_[piece.army].stand_in
                                                       : state.cell_of[piece.index];
  }

  /// Returns how many more than `direct` steps the path over empty cells takes, by flood fill. The
  /// result is capped, since obstacles move in time.
  [[nodiscard]] int detour(const State& state, const Piece& piece, Cells goals, int direct) const {
    constexpr int kLongestDetour = 4;
    if (goals.within(state.occupied)) {
      return kLongestDetour;
    }
    Cells reached = Cells::of(state.cell_of[piece.index]);
    int steps = 0;
    for (; steps < direct + kLongestDetour && !reached.meets(goals); ++steps) {
      reached |= compiled_.generator(piece).steps(reached) - state.occupied;
    }
    return std::max(steps - direct, 0);
  }

  const CompiledRules<kBits>& compiled_;
  std::vector<Routes> armies_;
  std::array<std::vector<Piece>, kMaxSeats> choosers_;  ///< by seat, the pieces whose routes vary
};

}  // namespace ludolab::race
