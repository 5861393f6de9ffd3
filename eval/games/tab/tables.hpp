#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "ludolab/core/games/tab/tab.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/tab/threats.hpp"

namespace ludolab::tab {

/// Every table is also indexed by the turn: whether it is this seat's, and whether a throw is in
/// hand.
class Tables {
  static constexpr int kTurns = 4;
  static constexpr int kMost = 15;  ///< more pieces count as this many
  static constexpr auto kTables = std::to_array<FeatureTable>({
      {"forces", kTurns * 16 * 16, "its pieces against the enemy's"},
      {"home", kTurns * 16 * 4 * 3, "unconverted and converted pieces at home, and invaders there"},
      {"cells", kTurns * 3 * kCells, "stacks on each cell, by whether they have invaded"},
      {"targets", kTurns * 3 * 32,
       "enemy stacks, by their kind and the throws that would hit them"},
      {"hits", kTurns * 4 * 32, "the throws that would capture, by the enemy's last pieces"},
      {"beyond", kTurns * 2, "enemy stacks five and seven cells ahead"},
      {"runners", kTurns * 8 * 8, "its stacks in the open rows, against the enemy's"},
  });

  static consteval std::size_t start(std::string_view name) { return start_of(kTables, name); }

 public:
  static constexpr int kPhases = 3;

  explicit Tables(const Tab& game) : tab_(game) {}

  static std::span<const FeatureTable> tables() { return kTables; }
  [[nodiscard]] TableShape shape_of(const FeatureTable& table) const;

  [[nodiscard]] PhaseScale phase_scale() const {
    return {"pieces", "both seats' pieces on the board", 2.0 * tab_.track().columns(), 0};
  }

  [[nodiscard]] double progress(const Tab::State& state) const {
    return 1 - (state.sides[0].pieces + state.sides[1].pieces) / (2.0 * tab_.track().columns());
  }

  template <class Count>
  void read_tables(const Tab::State& state, Seat seat, const Threats& threats,
                   Count&& count) const {
    const Side& own = state.sides[seat];
    const Side& enemy = state.sides[1 - seat];
    const int base = tab_.track().rows() - 1;
    const auto enter = [&, turn = (state.throwing ? 0 : 2) + (state.side == seat ? 0 : 1)](
                           std::size_t table, int index, int times = 1) {
      count(table + index * kTurns + turn, times);
    };
    const auto up_to = [](int most, RowBits cells) { return std::min(std::popcount(cells), most); };
    const auto runners = [&](const Side& side) {
      return std::min(
          std::popcount(side.converted[1]) + (base > 2 ? std::popcount(side.converted[2]) : 0), 7);
    };

    enter(start("forces"), std::min(own.pieces, kMost) * 16 + std::min(enemy.pieces, kMost));
    enter(start("home"), (up_to(kMost, own.unconverted) * 4 + up_to(3, own.converted[0])) * 3 +
                             up_to(2, enemy.converted[base]));
    enter(start("runners"), runners(own) * 8 + runners(enemy));
    for (int row = 0; row <= base; ++row) {
      for_each_bit(own.converted[row], [&](int step) {
        const int cell = cell_at(row, step);
        const bool is_frozen = row == base && occupied(own, 0) != 0;
        const int kind = tab_.generator().stack_at(state, seat, cell).reach > base ? 1 : 0;
        enter(start("cells"), (is_frozen ? 2 : kind) * kCells + cell);
      });
    }
    look_up_targets(state, seat, threats, enter);
  }

 private:
  template <class Enter>
  void look_up_targets(const Tab::State& state, Seat seat, const Threats& threats,
                       const Enter& enter) const {
    for (const int steps : {5, 7}) {
      if (threats.routes[steps] > 0) {
        enter(start("beyond"), steps == 5 ? 0 : 1, threats.routes[steps]);
      }
    }
    const bool has_thrown = state.side == seat && !state.throwing;
    std::array<RowBits, kMaxRows> targets{};
    int any = 0;
    for (int sticks = 0; sticks < kThrows; ++sticks) {
      if (!has_thrown || state.unspent[sticks] > 0) {
        any |= threats.routes[kThrowSteps[sticks]] > 0 ? 1 << sticks : 0;
        for (int row = 0; row < kMaxRows; ++row) {
          targets[row] |= threats.targets[kThrowSteps[sticks]][row];
        }
      }
    }
    for (int row = 0; row < kMaxRows; ++row) {
      for_each_bit(targets[row], [&](int step) {
        const Stack stack = tab_.generator().stack_at(state, seat, cell_at(row, step));
        const int kind = stack.reach == 0 ? 0 : std::min<int>(stack.height, 2);
        int throws = 0;
        for (int sticks = 0; sticks < kThrows; ++sticks) {
          throws |= static_cast<int>((threats.targets[kThrowSteps[sticks]][row] >> step) & 1)
                    << sticks;
        }
        enter(start("targets"), kind * 32 + (throws & any));
      });
    }
    enter(start("hits"), (std::clamp(state.sides[1 - seat].pieces, 1, 4) - 1) * 32 + any);
  }

  const Tab& tab_;
};

}  // namespace ludolab::tab
