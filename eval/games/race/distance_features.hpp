#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/core/games/race/race.hpp"
#include "ludolab/eval/features.hpp"

namespace ludolab::race {

/// The precomputed distances of one army.
struct ArmyDistances {
  /// Distances are kept in whole 64ths of a cell, so that their sums don't depend on their order.
  static constexpr double kUnit = 64;

  /// The measures that are summed over the pieces, in one SIMD vector so that one addition does
  /// all.
  using Measures = std::int32_t __attribute__((vector_size(16)));
  static constexpr int kDistance = 0;
  static constexpr int kSpread = 1;
  static constexpr int kOffLine = 2;
  static constexpr int kAtHome = 3;

  struct Place {
    Measures measures;
    /// Its first lane orders cells from the tip backwards. The low bytes are the cell and the army.
    Measures rear_key;
  };

  struct Gap {
    int cell;
    int steps;
  };

  static std::vector<ArmyDistances> of_each_army(const Rules& rules);

  std::size_t pieces;
  std::array<Place, kMaxCells> places;
  std::array<std::int32_t, kMaxCells> lags;  ///< twice the distance, plus the spread
  /// For a cell outside the target, the target's cells, nearest first.
  std::array<std::vector<Gap>, kMaxCells> gaps;
};

/// Straight-line distance features, for races in which all pieces move alike and any cell of an
/// army's target will do.
template <int kBits>
class DistanceFeatures {
  using Table = ArmyDistances;

  static constexpr auto kFeatures = std::to_array<Feature>({
      {"distance", -0.05, "the pieces' summed straight-line distances to the target's tip"},
      {"spread", -0.02,
       "the sum of the squared distances over the race's length: rear pieces count most"},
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

  explicit DistanceFeatures(const Race<kBits>& game)
      : compiled_(game.compiled()), armies_(Table::of_each_army(compiled_.rules())) {}

  static std::span<const Feature> declared() { return kFeatures; }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    Table::Measures sums{};
    Table::Measures rear_keys{};
    for (auto rest = compiled_.pieces(seat); !rest.empty();) {
      const Table& table = armies_[rest.front().army];
      for (const std::uint8_t cell : state.cells_of(rest.first(table.pieces))) {
        const Table::Place& place = table.places[cell];
        sums += place.measures;
        rear_keys = place.rear_key > rear_keys ? place.rear_key : rear_keys;
      }
      rest = rest.subspan(table.pieces);
    }
    const Table& last_army = armies_[rear_keys[0] & 0xff];
    const int last_cell = (rear_keys[0] >> 8) & 0xff;

    add(id("distance"), sums[Table::kDistance] / Table::kUnit);
    add(id("spread"), sums[Table::kSpread] / Table::kUnit);
    add(id("last_piece"), last_army.places[last_cell].measures[Table::kDistance] / Table::kUnit);
    add(id("off_line"), sums[Table::kOffLine] / Table::kUnit);
    add(id("at_home"), sums[Table::kAtHome]);
    add(id("arrived"), state.arrived[seat]);
    add(id("last_gap"), steps_to_a_gap(state, last_army, last_cell));
    add(id("turn"), state.side == seat ? 1 : 0);
  }

  /// Orders moves by the distance that they gain, with a bonus for rear pieces.
  [[nodiscard]] int prior(const State& state, Move move) const {
    // A pass has equal ends, so any army gives it 0.
    const auto& lags = armies_[compiled_.army_on(state, move.from)].lags;
    return lags[move.from] - lags[move.to];
  }

 private:
  static int steps_to_a_gap(const State& state, const Table& table, int cell) {
    for (const Table::Gap gap : table.gaps[cell]) {
      if (!state.occupied.has(gap.cell)) {
        return gap.steps;
      }
    }
    return table.gaps[cell].empty() ? 0 : table.gaps[cell].front().steps;
  }

  const CompiledRules<kBits>& compiled_;
  std::vector<Table> armies_;
};

}  // namespace ludolab::race
