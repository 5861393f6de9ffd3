#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/core/games/race/race.hpp"
#include "ludolab/eval/games/race/formation.hpp"

namespace ludolab::race {

/// Where each cell lies for one army, in the units of DistanceTables.
struct AxisCoordinates {
  static constexpr int kAlong = 32;
  static constexpr int kAcross = 16;
  static constexpr int kFar = 12;

  AxisCoordinates(const Rules& rules, const Army& army);

  Point forward;
  std::array<std::uint16_t, kMaxCells> places{};  ///< along and across the army's RaceAxis
  std::array<std::uint8_t, kMaxCells> steps{};    ///< to the nearest cell of the target
};

/// The piece-square tables that go with DistanceFeatures. All armies share them, each in the
/// coordinates of its own RaceAxis.
template <int kBits>
class DistanceTables {
  static constexpr int kAlong = AxisCoordinates::kAlong;
  static constexpr int kAcross = AxisCoordinates::kAcross;
  static constexpr int kMostPieces = 20;
  static constexpr int kFar = AxisCoordinates::kFar;
  static constexpr auto kTables = std::to_array<FeatureTable>({
      {"cells", kAlong* kAcross, "pieces by their distances along and off the line of the race"},
      {"last_cell", kAlong* kAcross,
       "an army's rearmost piece, by its distances along and off the line of the race"},
      {"outside", 2 * kMostPieces, "an army's pieces outside its target, by turn"},
      {"mismatch", kMostPieces,
       "pieces that short jumps alone could never bring to a cell of their own"},
      kFormationTable,
      {"wait", kMaxSeats, "with more than two seats, the turns until its own"},
      {"needed", 2 * kMostPieces, "if not all must arrive, how many still must, by turn"},
      {"nearest", 2 * kFar,
       "the nearest pieces that still must arrive, by their steps to the target and by turn"},
  });

  static consteval std::size_t start(std::string_view name) { return start_of(kTables, name); }

 public:
  using Cells = Bitboard<kBits>;
  using State = typename Race<kBits>::State;

  [[gnu::cold]] explicit DistanceTables(const CompiledRules<kBits>& compiled)
      : compiled_(compiled) {
    for (const Army& army : compiled.rules().armies) {
      army_tables_.emplace_back(compiled.rules(), army);
    }
  }

  static std::span<const FeatureTable> tables() { return kTables; }

  template <class Count>
  void look_up(const State& state, Seat seat, Count&& count) const {
    if (const int seats = compiled_.rules().seats; seats > 2) {
      count(start("wait") + seats_between(state.side, seat, seats), 1);
    }
    if (compiled_.rules().arrivals_to_win) {
      look_up_nearest(state, seat, count);
    }
    for (auto rest = compiled_.pieces(seat); !rest.empty();) {
      const ArmyTable& table = army_tables_[rest.front().army];
      Cells group;
      int rearmost = 0;
      for (const auto& piece : rest.first(table.size)) {
        const int cell = state.cell_of[piece.index];
        count(start("cells") + table.coordinates.places[cell], 1);
        rearmost = std::max<int>(rearmost, table.coordinates.places[cell]);
        group |= compiled_.single(cell);
      }
      int surplus = 0;
      for (const auto& [cells, wanted] : table.parities) {
        surplus += std::max((group & cells).count() - wanted, 0);
      }
      const bool to_move = state.side == seat;
      count(start("last_cell") + rearmost, 1);
      count(start("outside") +
                2 * std::min((group - rest.front().target).count(), kMostPieces - 1) +
                (to_move ? 0 : 1),
            1);
      count(start("mismatch") + std::min(surplus, kMostPieces - 1), 1);
      table.formation.look_up(compiled_, state, rest.front(), group, to_move, start("formation"),
                              count);
      rest = rest.subspan(table.size);
    }
  }

 private:
  /// A short jump keeps the parities of a piece's column and row.
  struct Parity {
    Cells cells;
    int wanted;  ///< the target's cells of this parity
  };

  struct ArmyTable {
    [[gnu::cold, gnu::noinline]] ArmyTable(const Rules& rules, const Army& army)
        : size(army.start.size()),
          coordinates(rules, army),
          formation(rules.grid, rules.movements[army.movement], coordinates.forward) {
      for (const Point point : rules.grid.points) {
        Parity& parity = parities[point.row % 2 * 2 + point.column % 2];
        parity.cells |= Cells::of(rules.grid.cell_of(point));
        parity.wanted += has(army.target, point) ? 1 : 0;
      }
    }

    std::size_t size;
    AxisCoordinates coordinates;
    Formation<kBits> formation;
    std::array<Parity, 4> parities{};
  };

  template <class Count>
  void look_up_nearest(const State& state, Seat seat, Count& count) const {
    std::array<int, kFar> by_steps{};
    for (const auto& piece : compiled_.pieces(seat)) {
      ++by_steps[army_tables_[piece.army].coordinates.steps[state.cell_of[piece.index]]];
    }
    const int turn = state.side == seat ? 0 : 1;
    int needed = std::clamp(*compiled_.rules().arrivals_to_win - by_steps[0], 0, kMostPieces - 1);
    count(start("needed") + 2 * needed + turn, 1);
    for (int steps = 1; steps < kFar && needed > 0; needed -= by_steps[steps++]) {
      count(start("nearest") + 2 * steps + turn, std::min(by_steps[steps], needed));
    }
  }

  const CompiledRules<kBits>& compiled_;
  std::vector<ArmyTable> army_tables_;
};

}  // namespace ludolab::race
