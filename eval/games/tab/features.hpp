#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>

#include "ludolab/core/games/tab/tab.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/tab/inputs.hpp"
#include "ludolab/eval/games/tab/tables.hpp"

namespace ludolab::tab {

class Features : public Tables {
  static constexpr auto kFeatures = std::to_array<Feature>({
      {"pieces", 0.2, "pieces on the board"},
      {"log_pieces", 1.5, "the logarithm of the number of pieces: the last ones count most"},
      {"unconverted", -0.02, "pieces that have yet to move"},
      {"at_home", 0.05, "converted pieces in the home row"},
      {"stacked", -0.3, "pieces on top of others, which a reduction would remove"},
      {"far_row", -0.05, "stacks in the row before the enemy base"},
      {"in_base", 0, "stacks in the enemy base"},
      {"has_invaded", -0.05, "stacks that may not invade again"},
      {"turn", 0.03, "1 for the side whose turn it is"},
      {"attack", 2.0, "on its turn, the share of enemy pieces that the next throw should capture"},
      {"threat", 1.0, "off its turn, the share of enemy pieces that its next throw should capture"},
  });

  static consteval std::size_t id(std::string_view name) { return index_of(kFeatures, name); }

 public:
  using Inputs = tab::Inputs;

  explicit Features(const Tab& game) : Tables(game), game_(game) {
    for (std::size_t pieces = 1; pieces < logarithms_.size(); ++pieces) {
      logarithms_[pieces] = std::log(pieces);
    }
  }

  static std::span<const Feature> declared() { return kFeatures; }

  /// One position's features. Its threats are found once, for the named features and the tables.
  struct OfPosition {
    const Features& features;
    std::array<Threats, 2> threats;

    template <class Add>
    void emit(const Tab::State& state, Seat seat, Add&& add) const {
      features.emit_with(state, seat, threats[seat], add);
    }

    template <class Count>
    void look_up(const Tab::State& state, Seat seat, Count&& count) const {
      features.read_tables(state, seat, threats[seat], count);
    }
  };

  [[nodiscard]] OfPosition at(const Tab::State& state) const {
    return {*this, {Threats(game_, state, 0), Threats(game_, state, 1)}};
  }

  template <class Add>
  void emit(const Tab::State& state, Seat seat, Add&& add) const {
    emit_with(state, seat, Threats(game_, state, seat), add);
  }

  template <class Count>
  void look_up(const Tab::State& state, Seat seat, Count&& count) const {
    read_tables(state, seat, Threats(game_, state, seat), count);
  }

  /// Orders captures first, and moves that build a stack last.
  [[nodiscard]] int prior(const Tab::State& state, Tab::Move move) const {
    if (move.kind == Tab::Move::Kind::kPass) {
      return 0;
    }
    const int height = state.stacks[move.to].height;
    return holds(state, state.side, game_.track().view(state.side, move.to)) ? -height : height;
  }

 private:
  template <class Add>
  void emit_with(const Tab::State& state, Seat seat, const Threats& threats, Add&& add) const {
    const Side& side = state.sides[seat];
    const int base = game_.track().rows() - 1;
    const int unconverted = std::popcount(side.unconverted);
    int stacks = 0;
    int invaders = 0;
    for (int row = 0; row <= base; ++row) {
      for_each_bit(side.converted[row], [&](int step) {
        ++stacks;
        invaders +=
            game_.generator().stack_at(state, seat, cell_at(row, step)).reach > base ? 1 : 0;
      });
    }
    const bool own_turn = state.side == seat;
    add(id("pieces"), side.pieces);
    add(id("log_pieces"), logarithms_[side.pieces]);
    add(id("unconverted"), unconverted);
    add(id("at_home"), std::popcount(side.converted[0]));
    add(id("stacked"), side.pieces - unconverted - stacks);
    add(id("far_row"), std::popcount(side.converted[base - 1]));
    add(id("in_base"), std::popcount(side.converted[base]));
    add(id("has_invaded"), invaders);
    add(id("turn"), own_turn ? 1 : 0);
    add(own_turn ? id("attack") : id("threat"),
        expected_capture(state, seat, threats) / state.sides[1 - seat].pieces);
  }

  /// Returns the pieces that the best throw in hand captures or, before the throw, their expected
  /// number.
  static double expected_capture(const Tab::State& state, Seat seat, const Threats& threats) {
    const bool has_thrown = state.side == seat && !state.throwing;
    int best_in_hand = 0;
    int in_sixteenths = 0;
    for (int sticks = 0; sticks < kThrows; ++sticks) {
      const int most = threats.tallest[kThrowSteps[sticks]];
      in_sixteenths += kThrowWeights[sticks] * most;
      best_in_hand = std::max(best_in_hand, state.unspent[sticks] > 0 ? most : 0);
    }
    return has_thrown ? best_in_hand : in_sixteenths / 16.0;
  }

  const Tab& game_;
  std::array<double, kRowStride> logarithms_{};
};

}  // namespace ludolab::tab
