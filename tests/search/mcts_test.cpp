#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/search/mcts/mcts_tree.hpp"

#include "search/plain_search.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

TEST(Mcts, ProvesWhatMinimaxFinds) {
  const LoadedGame game = load("othello");
  for (int seed = 0; seed < 20; ++seed) {
    for (const Line& line : sample_positions(*game.rules, seed, 1, 53)) {
      const Choice<AnyMove> choice = ask(game, "mcts:playouts=1000000", line);
      PlainSearch plain(game, line.to_move());
      EXPECT_EQ(choice.score, plain.value(line.state(), 100));
      EXPECT_EQ(choice.score, plain.value_after(line, choice.move, 100));
      EXPECT_LT(choice.nodes, 100'000);
    }
  }
}

TEST(Mcts, WithoutTheSolverRunsEveryPlayout) {
  const LoadedGame game = load("halma:size=5,pieces=3");
  const Line line = line_of(game, "3AA/3A1/B4/1B3/2B2 0");
  const Choice<AnyMove> choice = ask(game, "mcts:playouts=500,solver=false", line);
  EXPECT_EQ(game.rules->move_text(choice.move), "d4-e4");
  EXPECT_GE(choice.nodes, 1000);
  EXPECT_LT(ask(game, "mcts:playouts=500", line).nodes, 100);
}

TEST(Mcts, WeighsChanceByItsOdds) {
  // With one piece each, every move is forced and the sticks alone decide.
  const LoadedGame game = load("tab:columns=7");
  const Line line = line_of(game, "-------/-------/----X4-O4/------- X move 2");
  const double deep = ask(game, "expectimax:depth=12", line).score.value_or(-1);
  EXPECT_NEAR(ask(game, "mcts:playouts=20000,rollout=full", line).score.value_or(-1), deep, 0.05);
}

TEST(Mcts, ExpectsEachSeatToPlayForItself) {
  // Seat 1 needs only e2, so seat 0 must get there first.
  const LoadedGame game = load("halma:size=5,pieces=3,players=4,goal=all");
  const Line line = line_of(game, "ADC2/DC3/AC1A1/D2B1/3BB 0");
  const Choice<AnyMove> choice = ask(game, "mcts:playouts=3000,widen=0", line);
  EXPECT_THAT(game.rules->move_text(choice.move), testing::EndsWith("-e2"));
  EXPECT_GT(choice.score, 0);
}

TEST(Mcts, ReusesItsTreeUntilReset) {
  const LoadedGame game = load("othello");
  const auto second_line = [&](const char* reuse, bool reset) {
    const auto agent =
        make_player(registry(), game, fmt::format("mcts:reuse={}", reuse)).make_agent();
    Line line(*game.rules);
    const auto expected = ask(*agent, {.playouts = 5000}, line).lines.front().moves;
    line.play(expected[0]);
    line.play(expected[1]);
    if (reset) {
      agent->reset();
    }
    return ask(*agent, {.playouts = 1}, line).lines.front().moves.size();
  };
  EXPECT_GT(second_line("true", false), 2);
  EXPECT_EQ(second_line("true", true), 1);
  EXPECT_EQ(second_line("false", false), 1);
}

TEST(Mcts, GoesOnWhenItsMemoryIsFull) {
  const LoadedGame game = load("othello");
  const Line line(*game.rules);
  const Choice<AnyMove> capped = ask(game, "mcts:playouts=60000,rollout=0,c=0.1,hash=1", line);
  const Choice<AnyMove> roomy = ask(game, "mcts:playouts=60000,rollout=0,c=0.1", line);
  EXPECT_GE(capped.nodes, 120'000);
  EXPECT_LT(capped.depth, roomy.depth);
}

TEST(MctsTree, HoldsNoMoreThanItsMegabytes) {
  MctsTree tree(1 << 20);
  NodeAllocator allocator(tree);
  allocator.reset(1);
  std::size_t nodes = 1;
  while (allocator.has_room_for(1)) {
    nodes += allocator.allocate(1).size();
  }
  EXPECT_EQ(2 * nodes * sizeof(MctsNode), 1 << 20);
  EXPECT_TRUE(allocator.allocate(1).empty());
  tree.reroot(tree.root());
  EXPECT_EQ(tree.free_nodes(), nodes - 1);
}

}  // namespace
}  // namespace ludolab::test
