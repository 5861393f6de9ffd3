#include <algorithm>
#include <bit>

#include <gmock/gmock.h>

#include "ludolab/catalog/solver.hpp"
#include "ludolab/search/games/othello/fastest_first.hpp"

#include "support/games.hpp"

namespace ludolab::test {
namespace {

/// Discs at random, which gives more moves and more passes than play does. With more rounds of
/// `bias` one side has fewer discs, and the other more stable ones.
othello::Board scattered_board(Random& random, int empties, int bias) {
  othello::Discs empty = 0;
  while (std::popcount(empty) < empties) {
    empty |= othello::Discs{1} << random.below(64);
  }
  othello::Discs few = random.next();
  for (int round = 0; round < bias; ++round) {
    few &= random.next();
  }
  const othello::Board board{few & ~empty, ~(few | empty)};
  return (random.below(2) == 0 ? board : board.after_pass()).with_legal_moves();
}

othello::Board portable_child(const othello::Board& board, int cell) {
  const othello::Discs flips = othello::PortableKernel::flips(board.own, board.enemy, cell);
  return {board.enemy ^ flips, board.own | flips | othello::Discs{1} << cell};
}

int plain_final_lead(const othello::Board& board, int alpha = -64, int beta = 64) {
  const othello::Discs moves = othello::PortableKernel::moves(board.own, board.enemy);
  if (moves == 0 && othello::PortableKernel::moves(board.enemy, board.own) != 0) {
    return -plain_final_lead(board.after_pass(), -beta, -alpha);
  }
  if (moves == 0) {
    const int lead = std::popcount(board.own) - std::popcount(board.enemy);
    return lead + std::clamp(lead, -1, 1) * std::popcount(~(board.own | board.enemy));
  }
  for (othello::Discs left = moves; left != 0 && alpha < beta; left &= left - 1) {
    alpha = std::max(
        alpha, -plain_final_lead(portable_child(board, std::countr_zero(left)), -beta, -alpha));
  }
  return alpha;
}

TEST(OthelloEndgame, ChildrenAreThePortableKernelsAndEachIsTakenOnce) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const othello::Board board = scattered_board(random, 1 + round % 40, round % 3);
    if (board.legal == 0) {
      continue;
    }
    othello::Children children(board);
    othello::Discs cells = 0;
    for (std::size_t left = children.size(); left > 0; --left) {
      const std::size_t index = children.take_cheapest();
      const othello::Board expected = portable_child(board, children.cell(index));
      ASSERT_EQ(children[index].own, expected.own);
      ASSERT_EQ(children[index].enemy, expected.enemy);
      ASSERT_EQ(children[index].legal,
                othello::PortableKernel::moves(expected.own, expected.enemy));
      cells ^= othello::Discs{1} << children.cell(index);
    }
    ASSERT_EQ(cells, board.legal);
  }
}

TEST(OthelloEndgame, FastestFirstBoundsHoldAtEveryThreshold) {
  Random random(2);
  othello::FastestFirstSearch search;
  for (int round = 0; round < 110; ++round) {
    const int empties = round % (othello::FastestFirstSearch::kMaxEmpties + 1);
    const othello::Board board = scattered_board(random, empties, round % 3);
    const int score = plain_final_lead(board);
    for (int threshold = -63; threshold < 64; threshold += 2) {
      const int bound = search.search(board, empties, threshold);
      ASSERT_TRUE(score > threshold ? threshold < bound && bound <= score
                                    : score <= bound && bound < threshold)
          << "round " << round << ", threshold " << threshold;
    }
  }
}

TEST(OthelloEndgame, ScoresAboveTheFastestFirstSearchEqualPlainAlphaBeta) {
  const LoadedGame game = load("othello");
  Random random(3);
  for (int round = 0; round < 6; ++round) {
    const othello::Board board = scattered_board(random, 11 + round / 2, round % 2);
    const Line line(*game.rules,
                    AnyState::holding(othello::Othello::position(board.own, board.enemy, 0)));
    EXPECT_EQ(solve(game, "score", line, {.threads = 1 + round % 2}).score,
              plain_final_lead(board));
  }
}

}  // namespace
}  // namespace ludolab::test
