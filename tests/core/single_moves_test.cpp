#include <gmock/gmock.h>

#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/core/games/xiangqi/xiangqi.hpp"
#include "ludolab/core/stack.hpp"

#include "support/games.hpp"

// The shortcuts by which a search avoids listing all moves must agree with that list.

namespace ludolab::test {
namespace {

template <class G, class Check>
void for_each_position(std::string_view name, int games, Check check) {
  const LoadedGame game = load(name);
  const G rules;
  MoveStack<G> moves(rules);
  for (int seed = 0; seed < games; ++seed) {
    for (const AnyState& any : random_states(game, seed, 250)) {
      SCOPED_TRACE(game.rules->position_text(any));
      const auto& state = any.as<StateOf<G>>();
      check(state, std::span<const MoveOf<G>>(moves.legal(state)));
    }
  }
}

TEST(SingleMoves, OthelloTellsTheLegalOnes) {
  using othello::Othello;
  for_each_position<Othello>("othello", 20, [](const auto& state, auto legal) {
    for (int cell = 0; cell <= 64; ++cell) {
      const auto move = static_cast<Othello::Move>(cell);
      ASSERT_EQ(Othello::is_legal(state, move), std::ranges::count(legal, move) == 1) << cell;
    }
  });
}

TEST(SingleMoves, OthelloCountsTheRepliesToEach) {
  using othello::Othello;
  for_each_position<Othello>("othello", 100, [](const auto& state, auto legal) {
    std::vector<std::int64_t> replies(legal.size());
    Othello::count_replies(state, replies);
    for (std::size_t index = 0; index < legal.size(); ++index) {
      ASSERT_EQ(replies[index], Othello::count_moves(after(Othello(), state, legal[index])));
    }
  });
}

TEST(SingleMoves, XiangqiTellsTheLegalOnes) {
  for_each_position<xiangqi::Xiangqi>("xiangqi", 6, [](const auto& state, auto legal) {
    std::vector<xiangqi::Xiangqi::Move> accepted;
    for (int from = 0; from < xiangqi::kCells; ++from) {
      for (int to = 0; to < xiangqi::kCells; ++to) {
        if (xiangqi::Xiangqi::is_legal(state, xiangqi::Xiangqi::Move::of(from, to))) {
          accepted.push_back(xiangqi::Xiangqi::Move::of(from, to));
        }
      }
    }
    ASSERT_TRUE(std::ranges::is_permutation(accepted, legal));
    ASSERT_EQ(xiangqi::Xiangqi::count_moves(state), legal.size());
  });
}

TEST(SingleMoves, XiangqiListsTheCapturesAndForeseesEveryCheck) {
  int checks = 0;
  for_each_position<xiangqi::Xiangqi>("xiangqi", 40, [&](const auto& state, auto legal) {
    std::vector<xiangqi::Xiangqi::Move> expected;
    for (const xiangqi::Xiangqi::Move move : legal) {
      if (state.board.at(move.to) != xiangqi::kEmpty) {
        expected.push_back(move);
      }
      if (xiangqi::Xiangqi::in_check(after(xiangqi::Xiangqi(), state, move))) {
        ++checks;
        ASSERT_TRUE(xiangqi::Xiangqi::may_give_check(state, move))
            << xiangqi::Xiangqi::move_text(move);
      }
    }
    std::array<xiangqi::Xiangqi::Move, xiangqi::Xiangqi::max_moves()> captures{};
    ASSERT_TRUE(std::ranges::is_permutation(
        std::span(captures.data(), xiangqi::Xiangqi::captures(state, captures.data())), expected));
  });
  EXPECT_GT(checks, 1000);
}

}  // namespace
}  // namespace ludolab::test
