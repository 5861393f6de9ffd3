#pragma once

#include <numbers>
#include <span>
#include <vector>

#include "ludolab/core/games/race/race.hpp"
#include "ludolab/eval/games/race/bearing.hpp"
#include "ludolab/eval/games/race/formation.hpp"

namespace ludolab::race {

/// The tables that go with SwarmFeatures. All armies share them, each by its own bearing.
template <int kBits>
class SwarmTables {
  static constexpr int kAlong = 32;
  static constexpr int kAcross = 16;
  static constexpr int kMostPieces = 20;
  static constexpr int kFar = 12;
  static constexpr auto kTables = std::to_array<FeatureTable>({
      {"cells", kAlong* kAcross, "pieces by their distances along and off the line of the race"},
      {"last_cell", kAlong* kAcross, "the same for an army's rearmost piece"},
      {"outside", 2 * kMostPieces, "an army's pieces outside its target, by turn"},
      {"mismatch", kMostPieces,
       "pieces that short jumps alone could never bring to a cell of their own"},
      kFormationTable,
      {"wait", kMaxSeats, "with more than two seats, the turns until its own"},
      {"needed", 2 * kMostPieces, "if not all must arrive, how many still must, by turn"},
      {"nearest", 2 * kFar,
       "that many of the nearest pieces, by their steps to the target and by turn"},
  });

  static consteval std::size_t start(std::string_view name) { return start_of(kTables, name); }

 public:
  using Cells = Bitboard<kBits>;
  using State = typename Race<kBits>::State;

  explicit SwarmTables(const CompiledRules<kBits>& course) : course_(course) {
    for (const auto& piece : course.pieces()) {
      if (piece.army == std::ssize(charts_)) {
        charts_.push_back(chart_of(piece));
      }
    }
  }

  static std::span<const FeatureTable> tables() { return kTables; }

  template <class Count>
  void look_up(const State& state, Seat seat, Count&& count) const {
    if (const int seats = course_.rules().seats; seats > 2) {
      count(start("wait") + seat - state.side + (seat < state.side ? seats : 0), 1);
    }
    if (course_.rules().arrivals_to_win) {
      look_up_nearest(state, seat, count);
    }
    for (auto rest = course_.pieces(seat); !rest.empty();) {
      const Chart& chart = charts_[rest.front().army];
      Cells group;
      int rearmost = 0;
      for (const auto& piece : rest.first(chart.size)) {
        const int cell = state.cell_of[piece.index];
        count(start("cells") + chart.places[cell], 1);
        rearmost = std::max<int>(rearmost, chart.places[cell]);
        group |= course_.single(cell);
      }
      int surplus = 0;
      for (const auto& [cells, wanted] : chart.parities) {
        surplus += std::max((group & cells).count() - wanted, 0);
      }
      const bool to_move = state.side == seat;
      count(start("last_cell") + rearmost, 1);
      count(start("outside") +
                2 * std::min((group - rest.front().target).count(), kMostPieces - 1) +
                (to_move ? 0 : 1),
            1);
      count(start("mismatch") + std::min(surplus, kMostPieces - 1), 1);
      chart.formation.look_up(course_, state, rest.front(), group, to_move, start("formation"),
                              count);
      rest = rest.subspan(chart.size);
    }
  }

 private:
  /// A short jump keeps the parities of a piece's column and row.
  struct Parity {
    Cells cells;
    int wanted;  ///< by the target
  };

  struct Chart {
    std::size_t size;
    Formation<kBits> formation;
    std::array<std::uint16_t, kBits> places;
    std::array<std::uint8_t, kBits> steps;  ///< to the nearest cell of the target
    std::array<Parity, 4> parities;
  };

  template <class Count>
  void look_up_nearest(const State& state, Seat seat, Count& count) const {
    std::array<int, kFar> by_steps{};
    for (const auto& piece : course_.pieces(seat)) {
      ++by_steps[charts_[piece.army].steps[state.cell_of[piece.index]]];
    }
    const int turn = state.side == seat ? 0 : 1;
    int needed = std::clamp(*course_.rules().arrivals_to_win - by_steps[0], 0, kMostPieces - 1);
    count(start("needed") + 2 * needed + turn, 1);
    for (int steps = 1; steps < kFar && needed > 0; needed -= by_steps[steps++]) {
      count(start("nearest") + 2 * steps + turn, std::min(by_steps[steps], needed));
    }
  }

  [[nodiscard]] Chart chart_of(const typename CompiledRules<kBits>::Piece& piece) const {
    const Grid& grid = course_.grid();
    const Army& army = course_.rules().armies[piece.army];
    const Bearing bearing(course_.rules(), army);
    // This unit is fine enough to tell all cells apart, on squares and on hexagons.
    const auto units = [](double cells, int most) {
      return std::clamp(static_cast<int>(std::lround(cells * std::numbers::sqrt2)), 0, most - 1);
    };
    Chart chart{army.start.size(),
                {grid, course_.rules().movements[army.movement], bearing.course()}};
    for (const Point point : grid.points) {
      const int cell = grid.cell_of(point);
      chart.places[cell] = static_cast<std::uint16_t>(
          units(bearing.along(point), kAlong) * kAcross + units(bearing.off_line(point), kAcross));
      int steps = kFar - 1;
      for (const Point goal : army.target) {
        steps = std::min(steps, grid.steps_between(point, goal));
      }
      chart.steps[cell] = static_cast<std::uint8_t>(steps);
      Parity& parity = chart.parities[point.row % 2 * 2 + point.column % 2];
      parity.cells |= Cells::of(cell);
      parity.wanted += piece.target.has(cell) ? 1 : 0;
    }
    return chart;
  }

  const CompiledRules<kBits>& course_;
  std::vector<Chart> charts_;
};

}  // namespace ludolab::race
