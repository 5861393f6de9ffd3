#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/core/games/race/race.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/race/bearing.hpp"

namespace ludolab::race {

/// For races in which all pieces move alike, and any cell of an army's target will do.
template <int kBits>
class SwarmFeatures {
  static constexpr auto kFeatures = std::to_array<Feature>({
      {"distance", -0.05, "the pieces' summed straight-line distances to the target's tip"},
      {"spread", -0.02,
       "the sum of their squares over the course's length: rear pieces count most"},
      {"last_piece", -0.2, "the distance of the rearmost piece"},
      {"off_line", -0.01, "summed distances from the line between the camps"},
      {"at_home", -0.05, "pieces in their own camp"},
      {"arrived", 0.15, "pieces in the target"},
      {"last_gap", -0.08, "steps from the rearmost piece outside to the nearest empty target cell"},
      {"turn", 0.1, "1 for the seat to move"},
  });

  static consteval std::size_t id(std::string_view name) { return index_of(kFeatures, name); }

 public:
  using State = typename Race<kBits>::State;
  using Move = typename Race<kBits>::Move;

  explicit SwarmFeatures(const Race<kBits>& game) : course_(game.course()) {
    for (const Army& army : course_.rules().armies) {
      charts_.push_back(chart_of(army));
    }
  }

  static std::span<const Feature> declared() { return kFeatures; }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    Measures sums{};
    std::uint32_t rearmost = 0;
    for (const auto& piece : course_.pieces(seat)) {
      const Place& place = charts_[piece.army].places[state.cell_of[piece.index]];
      sums += place.measures;
      rearmost = std::max(rearmost, place.lateness | piece.index);
    }
    const auto& last = course_.pieces()[rearmost & kIndexMask];
    const int last_cell = state.cell_of[last.index];

    add(id("distance"), sums[kDistance] / kUnit);
    add(id("spread"), sums[kSpread] / kUnit);
    add(id("last_piece"), charts_[last.army].places[last_cell].measures[kDistance] / kUnit);
    add(id("off_line"), sums[kOffLine] / kUnit);
    add(id("at_home"), sums[kAtHome]);
    add(id("arrived"), state.arrived[seat]);
    add(id("last_gap"), steps_to_a_gap(state, charts_[last.army], last_cell));
    add(id("turn"), state.side == seat ? 1 : 0);
  }

  /// How much nearer the move takes its piece, with a bonus for rear pieces.
  [[nodiscard]] int prior(const State& state, Move move) const {
    if (move == Race<kBits>::kPass) {
      return 0;
    }
    const auto& places = charts_[course_.piece_on(state, state.side, move.from).army].places;
    const Measures gain = places[move.from].measures - places[move.to].measures;
    return 2 * gain[kDistance] + gain[kSpread];
  }

 private:
  /// Distances are kept in whole 64ths of a cell, so that their sums don't depend on their order.
  static constexpr double kUnit = 64;
  static constexpr std::uint32_t kIndexMask = 0xff;

  /// The measures that are summed over the pieces, side by side so that one addition does all.
  using Measures = std::int32_t __attribute__((vector_size(16)));
  static constexpr int kDistance = 0;
  static constexpr int kSpread = 1;
  static constexpr int kOffLine = 2;
  static constexpr int kAtHome = 3;

  struct Place {
    Measures measures;
    std::uint32_t lateness;  ///< orders cells from the tip backwards; its low byte is 0
  };

  struct Gap {
    int cell;
    int steps;
  };

  /// What each cell means to one army.
  struct Chart {
    std::array<Place, kBits> places;
    std::array<std::vector<Gap>, kBits> gaps;  ///< from outside: the target's cells, nearest first
  };

  [[nodiscard]] Chart chart_of(const Army& army) const {
    const Grid& grid = course_.grid();
    const auto whole = [](double cells) {
      return static_cast<std::int32_t>(std::lround(cells * kUnit));
    };
    const Bearing bearing(course_.rules(), army);
    Chart chart{};
    for (const Point point : grid.points) {
      const double to_go = bearing.to_go(point);
      const bool outside = std::ranges::count(army.target, point) == 0;
      const int cell = grid.cell_of(point);
      chart.places[cell] = {
          Measures{whole(to_go), whole(to_go * to_go / bearing.length()),
                   whole(bearing.off_line(point)),
                   static_cast<std::int32_t>(std::ranges::count(army.start, point))},
          static_cast<std::uint32_t>((outside ? 1 << 30 : 0) |
                                     std::min(whole(to_go), (1 << 14) - 1) << 16 | cell << 8)};
      for (const Point goal : army.target) {
        if (outside) {
          chart.gaps[cell].push_back({grid.cell_of(goal), grid.steps_between(point, goal)});
        }
      }
      std::ranges::sort(chart.gaps[cell], {}, &Gap::steps);
    }
    return chart;
  }

  static int steps_to_a_gap(const State& state, const Chart& chart, int cell) {
    for (const Gap gap : chart.gaps[cell]) {
      if (!state.occupied.has(gap.cell)) {
        return gap.steps;
      }
    }
    return chart.gaps[cell].empty() ? 0 : chart.gaps[cell].front().steps;
  }

  const CompiledRules<kBits>& course_;
  std::vector<Chart> charts_;
};

}  // namespace ludolab::race
