#pragma once

#include <span>
#include <vector>

#include "ludolab/core/games/race/race.hpp"
#include "ludolab/eval/games/race/formation.hpp"

namespace ludolab::race {

struct RouteTableSizes {
  static constexpr std::size_t kArmies = 16;
  static constexpr std::size_t kPlaces = 128;
  static constexpr int kRange = 10;
};

/// The piece-square tables that go with RouteFeatures. Each seat sees the board from its own side.
template <int kBits>
class RouteTables : RouteTableSizes {
  static constexpr std::size_t kMostPieces = 20;
  static constexpr auto kTables = std::to_array<FeatureTable>({
      {"cells", kPlaces, "pieces on each cell"},
      {"army_cells", kArmies* kPlaces, "each kind of piece on each cell"},
      {"offsets", 2 * kRange* kRange, "pieces by the rows and columns to their target's tip"},
      {"outside", 2 * kMostPieces, "pieces outside their targets, by turn"},
      kFormationTable,
  });

  static consteval std::size_t start(std::string_view name) { return start_of(kTables, name); }

 public:
  using State = typename Race<kBits>::State;
  using Piece = typename CompiledRules<kBits>::Piece;

  [[gnu::cold]] explicit RouteTables(const CompiledRules<kBits>& compiled) : compiled_(compiled) {
    for (const Piece& piece : compiled.pieces()) {
      if (piece.army == std::ssize(army_tables_)) {
        army_tables_.push_back(army_table_of(piece));
      }
    }
    for (Seat seat = 0; seat < compiled.rules().seats; ++seat) {
      const auto movement = [&](const Piece& piece) -> const Movement& {
        return compiled.rules().movements[piece.movement];
      };
      const Piece& best_jumper = *std::ranges::max_element(
          compiled.pieces(seat), {},
          [&](const Piece& piece) { return movement(piece).jump_directions.size(); });
      const Army& first = compiled.rules().armies[compiled.pieces(seat).front().army];
      formations_.emplace_back(compiled, compiled.pieces(seat), movement(best_jumper),
                               first.tip - first.camp().front());
    }
  }

  static std::span<const FeatureTable> tables() { return kTables; }

  template <class Count>
  void look_up(const State& state, Seat seat, Count&& count) const {
    const auto pieces = compiled_.pieces(seat);
    for (const Piece& piece : pieces) {
      if (state.ply >= 0 || !state.in_hand(piece.index)) {
        for (const std::uint16_t entry : army_tables_[piece.army][state.cell_of[piece.index]]) {
          count(entry, 1);
        }
      }
    }
    const std::size_t turn = state.side == seat ? 0 : 1;
    count(start("outside") + 2 * std::min(pieces.size() - state.arrived[seat], kMostPieces - 1) +
              turn,
          1);
    formations_[seat].look_up(state, turn, start("formation"), count);
  }

 private:
  /// By cell, the entries that an army's piece has there.
  using ArmyTable = std::array<std::array<std::uint16_t, 3>, kBits>;

  [[nodiscard]] ArmyTable army_table_of(const Piece& piece) const {
    const Grid& grid = compiled_.grid();
    const auto seen = [&](Point point) { return piece.seat == 0 ? point : grid.turned(point); };
    const std::size_t kind = (piece.army - compiled_.pieces(piece.seat).front().army) % kArmies;
    ArmyTable table{};
    for (const Point point : grid.points) {
      const auto [column, row] = seen(point);
      const std::size_t place = (row * grid.columns + column) % kPlaces;
      const auto [across, ahead] = seen(compiled_.rules().armies[piece.army].tip) - seen(point);
      const int offset = (std::clamp(ahead, -kRange, kRange - 1) + kRange) * kRange +
                         std::min(std::abs(across), kRange - 1);
      table[grid.cell_of(point)] = {
          static_cast<std::uint16_t>(start("cells") + place),
          static_cast<std::uint16_t>(start("army_cells") + kind * kPlaces + place),
          static_cast<std::uint16_t>(start("offsets") + offset)};
    }
    return table;
  }

  const CompiledRules<kBits>& compiled_;
  std::vector<ArmyTable> army_tables_;
  std::vector<Formation<kBits>> formations_;
};

}  // namespace ludolab::race
