#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/core/games/othello/regions.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/othello/inputs.hpp"
#include "ludolab/eval/games/othello/packed_weights.hpp"
#include "ludolab/eval/games/othello/patterns.hpp"

namespace ludolab::othello {

class Features {
  static constexpr auto kFeatures = std::to_array<Feature>({
      {"mobility", 0.10, "legal moves"},
      {"late_mobility", 0, "legal moves, times the share of the game played"},
      {"frontier", -0.03, "discs next to an empty cell"},
      {"potential_mobility", 0.02, "empty cells next to an enemy disc"},
      {"corners", 1.0, "corners held"},
      {"corner_moves", 0.2, "corners that could be taken"},
      {"x_cells", -0.4, "discs diagonally next to an empty corner"},
      {"c_cells", -0.1, "edge discs next to an empty corner"},
      {"edges", 0.02, "discs on the edge"},
      {"stable_edges", 0.05, "edge discs in an unbroken run from a corner"},
      {"discs", 0, "discs"},
      {"late_discs", 0.02, "discs, times the square of the share of the game played"},
      {"turn", 0, "1 for the side to move"},
      {"last_move", 0, "parity: the share played, for the side that moves last if nobody passes"},
  });

  static consteval std::size_t id(std::string_view name) { return index_of(kFeatures, name); }

 public:
  using Inputs = othello::Inputs;
  using Packed = PackedWeights;

  static constexpr int kPhases = 6;

  explicit Features(const Othello& /*game*/) {}

  static constexpr std::span<const Feature> declared() { return kFeatures; }

  /// These depend only on the edges and the X-cells, so PackedWeights sums them in advance.
  static constexpr bool is_of_the_edges(std::size_t feature) {
    return feature == id("corners") || feature == id("x_cells") || feature == id("c_cells") ||
           feature == id("edges") || feature == id("stable_edges");
  }

  template <class Add>
  static void emit(const Othello::State& state, Seat seat, Add&& add) {
    const bool to_move = seat == state.side;
    const Discs own = Othello::discs(state, seat);
    const Discs enemy = Othello::discs(state, 1 - seat);
    const Discs empty = ~(own | enemy);
    const Discs moves = to_move ? state.legal : Kernel::moves(own, enemy);
    const Discs by_open_corner = own & around(empty & kCorners);
    const int empties = Othello::moves_left(state);
    const double played = 1 - empties / 60.0;

    add(id("mobility"), std::popcount(moves));
    add(id("late_mobility"), std::popcount(moves) * played);
    add(id("frontier"), std::popcount(own & around(empty)));
    add(id("potential_mobility"), std::popcount(empty & around(enemy)));
    add(id("corners"), std::popcount(own & kCorners));
    add(id("corner_moves"), std::popcount(moves & kCorners));
    add(id("x_cells"), std::popcount(by_open_corner & kInnerCells));
    add(id("c_cells"), std::popcount(by_open_corner & ~kInnerCells));
    add(id("edges"), std::popcount(own & ~kInnerCells));
    add(id("stable_edges"), std::popcount(anchored_edges(own)));
    add(id("discs"), std::popcount(own));
    add(id("late_discs"), std::popcount(own) * played * played);
    add(id("turn"), to_move ? 1 : 0);
    add(id("last_move"), to_move == (empties % 2 == 1) ? played : 0);
  }

  static std::span<const FeatureTable> tables() { return Patterns::kTables; }
  static TableShape shape_of(const FeatureTable& table) { return Patterns::shape_of(table); }
  static PhaseScale phase_scale() { return {"discs", "the discs on the board", 8, 60}; }

  static double progress(const Othello::State& state) {
    return progress_at(Othello::moves_left(state));
  }
  static double progress_at(int empties) { return (56 - empties) / 52.0; }

  template <class Count>
  void look_up(const Othello::State& state, Seat seat, Count&& count) const {
    if (seat == state.side) {
      Patterns::shared().look_up(state.own, state.enemy, count);
    }
  }

  /// Orders corners first, and the cells next to an empty corner last.
  static int prior(const Othello::State& state, Othello::Move move) {
    if (move == Othello::Move::kPass) {
      return 0;
    }
    const Discs cell = Discs{1} << static_cast<int>(move);
    const Discs empty = ~(state.own | state.enemy);
    if ((cell & kCorners) != 0) {
      return 1;
    }
    const bool risky = (cell & around(empty & kCorners)) != 0;
    return -std::popcount(around(cell) & empty) - (risky ? 8 : 0);
  }
};

}  // namespace ludolab::othello
