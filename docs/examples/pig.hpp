#pragma once

#include <array>
#include <cstdint>
#include <sstream>
#include <string>

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/registry.hpp"
#include "ludolab/core/error.hpp"

/// Roll a die as often as you dare, and then bank the sum. A 1 loses it. First to the goal wins.
class Pig {
 public:
  /// The die's faces are 1 to 6.
  enum class Move : std::uint8_t { kRoll = 7, kHold };

  struct State {
    std::array<int, 2> banked{};
    int at_stake = 0;
    int side = 0;
    bool rolling = true;
  };

  explicit Pig(int goal) : goal_(goal) {}

  static int seats() { return 2; }
  static std::size_t max_moves() { return 6; }
  static State start() { return {}; }

  ludolab::Seat to_move(const State& state) const {
    if (state.banked[state.side] + state.at_stake >= goal_) {
      return ludolab::kNobody;
    }
    return state.rolling ? ludolab::kChance : state.side;
  }

  Move* moves(const State& state, Move* out) const {
    for (int code = 1; code <= 8 && to_move(state) != ludolab::kNobody; ++code) {
      if ((code <= 6) == state.rolling) {
        *out++ = static_cast<Move>(code);
      }
    }
    return out;
  }

  static int chance_weight(const State& /*state*/, Move /*face*/) { return 1; }

  static void play(State& state, Move move) {
    const auto face = static_cast<int>(move);
    state.rolling = face == 1 || face > 6;
    if (move == Move::kHold || face == 1) {
      state.banked[state.side] += face == 1 ? 0 : state.at_stake;
      state.at_stake = 0;
      state.side = 1 - state.side;
    } else if (move != Move::kRoll) {
      state.at_stake += face;
    }
  }

  static ludolab::Outcome outcome(const State& state) {
    return ludolab::Outcome::win(state.side, "goal reached");
  }

  static std::uint64_t hash(const State& state) {
    std::uint64_t key = state.rolling ? 1 : 0;
    for (const int number : {state.banked[0], state.banked[1], state.at_stake, state.side}) {
      key = ludolab::combine(key, number);
    }
    return key;
  }

  static std::string move_text(Move move) {
    if (move < Move::kRoll) {
      return std::to_string(static_cast<int>(move));
    }
    return move == Move::kRoll ? "roll" : "hold";
  }

  static std::string position_text(const State& state) {
    std::ostringstream text;
    text << state.banked[0] << ' ' << state.banked[1] << ' ' << state.at_stake << ' ' << state.side
         << ' ' << state.rolling;
    return text.str();
  }

  State parse_position(std::string_view text) const {
    State state;
    std::istringstream in{std::string(text)};
    in >> state.banked[0] >> state.banked[1] >> state.at_stake >> state.side >> state.rolling;
    const auto within = [](int number, int end) { return number >= 0 && number < end; };
    if (!in || !in.eof() || !within(state.banked[0], goal_) || !within(state.banked[1], goal_) ||
        !within(state.at_stake, goal_ + 6) || !within(state.side, 2)) {
      throw ludolab::InputError("it must be two scores, the stake, the side, and 1 if it rolls");
    }
    return state;
  }

  static std::string diagram(const State& state) {
    return std::to_string(state.banked[0]) + " to " + std::to_string(state.banked[1]) + ", with " +
           std::to_string(state.at_stake) + " at stake\n";
  }

 private:
  int goal_;
};

class PigFeatures {
 public:
  explicit PigFeatures(const Pig& /*game*/) {}

  static std::span<const ludolab::Feature> declared() { return kFeatures; }

  template <class Add>
  void emit(const Pig::State& state, ludolab::Seat seat, Add&& add) const {
    add(ludolab::index_of(kFeatures, "banked"), state.banked[seat]);
    if (seat == state.side) {
      add(ludolab::index_of(kFeatures, "at_stake"), state.at_stake);
      add(ludolab::index_of(kFeatures, "turn"), 1);
    }
  }

 private:
  static constexpr auto kFeatures = std::to_array<ludolab::Feature>({
      {"banked", 0.06, "points banked"},
      {"at_stake", 0.04, "points at stake"},
      {"turn", 0.25, "1 for the side whose turn it is"},
  });
};

inline ludolab::GameKind pig() {
  return {.name = "pig",
          .summary = "a dice game of nerve",
          .rules = "Roll as often as you dare, and then bank the sum. A 1 loses it.\n",
          .options = {ludolab::Option::integer("goal", {10, 1000}, 100, "points that win")},
          .load = [](ludolab::Options& options) {
            const Pig game(static_cast<int>(options.integer("goal")));
            return ludolab::assemble<PigFeatures>(game, {.strongest = "expectimax"});
          }};
}
