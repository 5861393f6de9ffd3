#include "ludolab/core/games/othello/othello.hpp"

#include <algorithm>

#include "ludolab/core/games/othello/boards.hpp"

#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

using othello::Discs;
using othello::PortableKernel;

/// Draws boards of every density, and with long runs.
othello::Board random_board(Random& random) {
  Discs occupied = random.next();
  Discs enemy = random.next();
  for (int round = 0; round < 3; ++round) {
    occupied |= random.below(2) == 0 ? random.next() : 0;
    enemy |= random.below(2) == 0 ? random.next() : 0;
  }
  return {occupied & ~enemy, occupied & enemy};
}

/// Tests every empty cell, legal or not.
template <class Kernel>
void expect_same_as_portable() {
  Random random(1);
  for (int round = 0; round < 4000; ++round) {
    const othello::Board board = random_board(random);
    const Discs own = board.own;
    const Discs enemy = board.enemy;
    const Discs legal = PortableKernel::moves(own, enemy);
    ASSERT_EQ(Kernel::moves(own, enemy), legal);
    for_each_bit(~(own | enemy), [&](int cell) {
      const Discs flips = Kernel::flips(own, enemy, cell);
      ASSERT_EQ(flips, PortableKernel::flips(own, enemy, cell));
      ASSERT_EQ(flips != 0, ((legal >> cell) & 1) != 0);
    });
  }
}

TEST(OthelloKernels, PortableFlipsJustWhereItFindsMoves) {
  expect_same_as_portable<PortableKernel>();
}

TEST(OthelloKernels, Avx2AgreesWithPortable) {
#ifdef __AVX2__
  expect_same_as_portable<othello::Avx2Kernel>();
#else
  GTEST_SKIP() << "this build has no AVX2";
#endif
}

TEST(OthelloKernels, Avx512AgreesWithPortable) {
#ifdef LUDOLAB_AVX512_KERNELS
  expect_same_as_portable<othello::Avx512Kernel>();
#else
  GTEST_SKIP() << "this build has no AVX-512";
#endif
}

TEST(OthelloKernels, NeonAgreesWithPortable) {
#ifdef LUDOLAB_NEON_KERNELS
  expect_same_as_portable<othello::NeonKernel>();
#else
  GTEST_SKIP() << "this build has no NEON";
#endif
}

TEST(OthelloKernels, EachLaneOfABatchAgreesWithPortable) {
  Random random(2);
  for (int round = 0; round < 10'000; ++round) {
    othello::Boards own{};
    othello::Boards enemy{};
    othello::Boards moves{};
    std::array<othello::Board, othello::kBoardsInAVector> expected;
    for (std::size_t lane = 0; lane < expected.size(); ++lane) {
      const othello::Board board = random_board(random);
      own[lane] = board.own;
      enemy[lane] = board.enemy;
      moves[lane] = static_cast<Discs>(othello::Othello::Move::kPass);
      expected[lane] = board.after_pass();
      if (const Discs legal = PortableKernel::moves(board.own, board.enemy); legal != 0) {
        const int cell = nth_bit(legal, random.below(std::popcount(legal)));
        const Discs flips = PortableKernel::flips(board.own, board.enemy, cell);
        moves[lane] = cell;
        expected[lane] = {board.enemy ^ flips, board.own | flips | Discs{1} << cell};
      }
    }
    othello::play_by_lane(own, enemy, moves);
    const othello::Boards replies = othello::moves_by_lane(own, enemy);
    for (std::size_t lane = 0; lane < expected.size(); ++lane) {
      ASSERT_EQ(own[lane], expected[lane].own);
      ASSERT_EQ(enemy[lane], expected[lane].enemy);
      ASSERT_EQ(replies[lane], PortableKernel::moves(own[lane], enemy[lane]));
    }
  }
}

TEST(OthelloKernels, LanesAreCountedAndComparedAsWordsAre) {
  Random random(3);
  for (int round = 0; round < 1000; ++round) {
    othello::Column<othello::kBoardsInAVector> words{};
    std::ranges::generate(words, [&] { return random_board(random).enemy >> random.below(64); });
    ASSERT_EQ(othello::least_of_lanes(words.load(0)), std::ranges::min(words));
    const othello::Boards counts = othello::popcount_by_lane(words.load(0));
    for (std::size_t lane = 0; lane < words.size(); ++lane) {
      ASSERT_EQ(counts[lane], std::popcount(words[lane]));
    }
  }
}

TEST(Othello, PerftHasThePublishedCounts) {
  const LoadedGame game = load("othello");
  int depth = 0;
  for (const std::uint64_t count :
       {1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571056}) {
    EXPECT_EQ(game.rules->perft(game.rules->start(), depth++, LastPly::kCounted), count);
  }
}

TEST(Othello, PassesOnlyWhileTheOpponentCanMove) {
  const LoadedGame game = load("othello");
  const std::string position = "XO" + std::string(62, '-') + " O";
  EXPECT_THAT(legal_texts(game, line_of(game, position).state()), testing::ElementsAre("pass"));
  const Line end = line_of(game, position, "PASS C1");
  ASSERT_EQ(end.to_move(), kNobody);
  EXPECT_THAT(game.rules->outcome(end.state()).winning_seats(), testing::ElementsAre(0));
}

TEST(Othello, RefusesAWrongPositionWithTheCause) {
  const LoadedGame game = load("othello");
  const std::string cells(63, '-');
  EXPECT_THAT([&] { line_of(game, cells + " X"); }, refuses("63 cells"));
  EXPECT_THAT([&] { line_of(game, cells + "? X"); }, refuses("h8 holds '?'"));
  EXPECT_THAT([&] { line_of(game, cells + "- Z"); }, refuses("side to move is 'Z'"));
}

}  // namespace
}  // namespace ludolab::test
