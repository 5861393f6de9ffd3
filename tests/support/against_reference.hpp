#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "reference/reference.hpp"
#include "support/games.hpp"

namespace ludolab::test {

/// Returns the legal moves by name, or none when the game is over.
inline std::map<std::string, reference::Move> moves_of(reference::Game& slow) {
  std::vector<reference::Move> moves;
  if (!slow.winners()) {
    slow.list_moves(moves);
  }
  std::map<std::string, reference::Move> named;
  for (const reference::Move& move : moves) {
    EXPECT_TRUE(named.emplace(slow.name(move), move).second) << slow.name(move);
  }
  return named;
}

inline void expect_same_weights(const AnyGame& rules, const AnyState& state,
                                const std::map<std::string, reference::Move>& outcomes) {
  for (const AnyMove outcome : rules.legal_moves(state)) {
    const std::string text = rules.move_text(outcome);
    EXPECT_EQ(rules.chance_weight(state, outcome), outcomes.at(text).weight) << text;
  }
}

inline void assert_same_holdings(const std::string& position, const reference::Game& slow) {
  // A holding must match whole items, so that c4=g is not found in c4=gy.
  const auto spaced = [](std::string text) {
    std::ranges::replace(text, '/', ' ');
    return ' ' + text + ' ';
  };
  for (const std::string& holding : slow.holdings()) {
    ASSERT_THAT(spaced(position), testing::HasSubstr(spaced(holding)));
  }
}

/// Plays the moves that `choose` picks in a game and in its reference, and compares the two.
inline void expect_same_play(const LoadedGame& game, reference::Game& slow, std::size_t plies,
                             const std::function<AnyMove(const Line&)>& choose) {
  const AnyGame& rules = *game.rules;
  std::string step = "the start";
  for (Line line(rules); line.moves().size() < plies;) {
    const std::string position = rules.position_text(line.state());
    SCOPED_TRACE(testing::Message() << "at " << position << ", after " << step);
    if (game.composed_rules || line.to_move() == kNobody) {
      ASSERT_NO_FATAL_FAILURE(assert_same_holdings(position, slow));
    }
    const auto moves = moves_of(slow);
    std::vector<std::string> expected(moves.size());
    std::ranges::transform(moves, expected.begin(), [](const auto& entry) { return entry.first; });
    std::vector<std::string> listed = move_texts(rules, line.legal_moves());
    std::ranges::sort(listed);
    ASSERT_EQ(listed, expected);
    if (line.to_move() == kNobody) {
      EXPECT_EQ(line.outcome().winning_seats(), slow.winners());
      return;
    }
    if (line.to_move() == kChance) {
      expect_same_weights(rules, line.state(), moves);
    }
    line.play(choose(line));
    step = rules.move_text(line.moves().back());
    slow.play(moves.at(step));
    step.append(" from ").append(position);
  }
}

}  // namespace ludolab::test
