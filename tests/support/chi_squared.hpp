#pragma once

#include <cmath>
#include <map>

#include <gtest/gtest.h>

#include "ludolab/core/any_game.hpp"

namespace ludolab::test {

/// Sums Pearson's chi-squared statistic for sampled moves against the legal ones, over many
/// positions.
class ChiSquaredTest {
 public:
  void add(const AnyGame& game, const AnyState& state, Random& random) {
    constexpr int kDrawsForEachMove = 16;
    std::map<AnyMove, double> expected;
    double total = 0;
    for (const AnyMove move : game.legal_moves(state)) {
      total += expected[move] =
          game.to_move(state) == kChance ? game.chance_weight(state, move) : 1;
    }
    std::map<AnyMove, double> seen;
    for (int draw = 0; draw < kDrawsForEachMove * total; ++draw) {
      const AnyMove move = game.draw_move(state, random);
      ASSERT_TRUE(expected.contains(move))
          << game.move_text(move) << " in " << game.position_text(state);
      ++seen[move];
    }
    for (const auto& [move, weight] : expected) {
      statistic_ +=
          std::pow(seen[move] - kDrawsForEachMove * weight, 2) / (kDrawsForEachMove * weight);
      unseen_ += seen[move] == 0 ? 1 : 0;
    }
    freedom_ += static_cast<double>(expected.size() - 1);
  }

  void check() const {
    EXPECT_NEAR(statistic_, freedom_, 5 * std::sqrt(2 * freedom_));
    EXPECT_EQ(unseen_, 0);
  }

  [[nodiscard]] bool has_enough() const { return freedom_ > 3000; }

 private:
  double statistic_ = 0;
  double freedom_ = 0;
  int unseen_ = 0;
};

}  // namespace ludolab::test
