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
  using Piece = typename Race<kBits>::Piece;
  using State = typename Race<kBits>::State;

  [[gnu::cold]] explicit DistanceTables(const CompiledRules<kBits>& compiled)
      : compiled_(compiled) {
    for (int army = 0; army < std::ssize(compiled.rules().armies); ++army) {
      armies_[compiled.rules().armies[army].seat].emplace_back(compiled, army);
    }
  }

  static std::span<const FeatureTable> tables() { return kTables; }

  template <class Count>
  void look_up(const State& state, Seat seat, Count&& count) const {
    if (const int seats = compiled_.rules().seats; seats > 2) {
      count(start("wait") + seats_between(state.side, seat, seats), 1);
    }
    const int turn = state.side == seat ? 0 : 1;
    Tally of_seat{};
    for (const ArmyTable& army : armies_[seat]) {
      Tally tally{};
      int rearmost = 0;
      for (const std::uint8_t cell : state.cells_of(army.pieces)) {
        count(start("cells") + army.coordinates.places[cell], 1);
        rearmost = std::max<int>(rearmost, army.coordinates.places[cell]);
        tally += army.tallies[cell];
      }
      int surplus = 0;
      for (int parity = kFar; parity < kFar + 4; ++parity) {
        surplus += std::max(tally[parity] - army.target_tally[parity], 0);
      }
      const int outside = static_cast<int>(army.pieces.size()) - tally[0];
      count(start("last_cell") + rearmost, 1);
      count(start("outside") + 2 * std::min(outside, kMostPieces - 1) + turn, 1);
      count(start("mismatch") + std::min(surplus, kMostPieces - 1), 1);
      army.formation.look_up(state, turn, start("formation"), count);
      of_seat += tally;
    }
    if (const auto arrivals = compiled_.rules().arrivals_to_win) {
      int needed = std::clamp(*arrivals - of_seat[0], 0, kMostPieces - 1);
      count(start("needed") + 2 * needed + turn, 1);
      for (int steps = 1; steps < kFar && needed > 0; needed -= of_seat[steps++]) {
        count(start("nearest") + 2 * steps + turn, std::min<int>(of_seat[steps], needed));
      }
    }
  }

 private:
  /// Counts cells by their steps to the target and then by the parities of their column and row,
  /// which a short jump keeps. One SIMD addition does all.
  using Tally = std::uint8_t __attribute__((vector_size(16)));
  static_assert(sizeof(Tally) == kFar + 4);

  struct ArmyTable {
    [[gnu::cold, gnu::noinline]] ArmyTable(const CompiledRules<kBits>& compiled, int index)
        : ArmyTable(compiled, compiled.rules().armies[index], compiled.pieces_of_army(index)) {}

    ArmyTable(const CompiledRules<kBits>& compiled, const Army& army, std::span<const Piece> group)
        : pieces(group),
          coordinates(compiled.rules(), army),
          formation(compiled, group, compiled.rules().movements[army.movement],
                    coordinates.forward) {
      for (const Point point : compiled.grid().points) {
        const int cell = compiled.grid().cell_of(point);
        tallies[cell][coordinates.steps[cell]] = 1;
        tallies[cell][kFar + point.row % 2 * 2 + point.column % 2] = 1;
        target_tally += has(army.target, point) ? tallies[cell] : Tally{};
      }
    }

    std::span<const Piece> pieces;
    AxisCoordinates coordinates;
    Formation<kBits> formation;
    Tally target_tally{};
    std::array<Tally, kBits> tallies{};  ///< by cell
  };

  const CompiledRules<kBits>& compiled_;
  std::array<std::vector<ArmyTable>, kMaxSeats> armies_;
};

}  // namespace ludolab::race
