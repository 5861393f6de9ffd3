#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/catalog/sample_positions.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

TEST(Threads, ChangeNoValueOfMinimax) {
  for (const auto& [spec, depth] : {std::pair("othello", 6),
                                    {"tab:columns=7", 4},
                                    {"xiangqi", 3},
                                    {"halma:size=6,pieces=3,players=4", 4}}) {
    const LoadedGame game = load(spec);
    for (const Line& line : sample_positions(*game.rules, 1, 4)) {
      const std::string agent = fmt::format("expectimax:depth={},hash=1", depth);
      EXPECT_EQ(ask(game, agent + ",threads=4", line).score, ask(game, agent, line).score) << spec;
    }
  }
}

TEST(Threads, ChangeNothingInMaxn) {
  for (const auto& [spec, agent] :
       {std::pair("chinese-checkers:players=3", "alphabeta:model=maxn,width=4,depth=4"),
        {"super-halma:size=6,pieces=3", "alphabeta:model=race,depth=3"},
        {"high-voltage:players=3", "expectimax:model=maxn,width=2,samples=3,depth=2"}}) {
    const LoadedGame game = load(spec);
    for (const Line& line : sample_positions(*game.rules, 1, 3)) {
      const Choice<AnyMove> alone = ask(game, agent, line, 2);
      const Choice<AnyMove> split = ask(game, fmt::format("{},threads=3", agent), line, 2);
      EXPECT_EQ(split.score, alone.score) << spec;
      EXPECT_EQ(split.nodes, alone.nodes) << spec;
      EXPECT_EQ(split.lines.back().moves, alone.lines.back().moves) << spec;
    }
  }
}

TEST(Threads, MaxnUsesTheNodesThatAThreadLeaves) {
  const LoadedGame game = load("chinese-checkers:players=3");
  EXPECT_GT(
      ask(game, "alphabeta:model=maxn,width=8,nodes=20000,threads=8", Line(*game.rules)).nodes,
      19'990);
}

TEST(Threads, ShareTheLimits) {
  const LoadedGame game = load("othello");
  const Line line(*game.rules);
  for (const int nodes : {1, 3, 5000}) {
    EXPECT_LE(ask(game, fmt::format("alphabeta:nodes={},threads=4", nodes), line).nodes, nodes);
    EXPECT_LE(ask(game, fmt::format("alphabeta:model=maxn,nodes={},threads=4", nodes), line).nodes,
              nodes);
  }
  const auto nodes = static_cast<double>(ask(game, "mcts:playouts=1001,threads=4", line).nodes);
  EXPECT_NEAR(nodes / 1001, 61.4, 1);
}

TEST(Threads, PlayWholeGamesInsideATournament) {
  const ScratchFolder folder;
  const auto result = run_json(
      "tournament othello --agent auto:nodes=600,threads=2 mcts:playouts=200,threads=2 random "
      "--games 6 --seed 1");
  EXPECT_EQ(result["standings"][2]["score"], 0);
}

TEST(Threads, ChangeNoPerft) {
  for (const char* count : {"othello 7", "tab 5", "xiangqi 3 --divide", "chelma 3 --no-bulk"}) {
    EXPECT_EQ(run_json(fmt::format("perft {} --threads 3", count))["nodes"],
              run_json(fmt::format("perft {}", count))["nodes"]);
  }
}

}  // namespace
}  // namespace ludolab::test
