#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "search/plain_search.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

constexpr std::string_view kTextbook = "model=paranoid,width=all,quiescence=false,restless=0";

struct Case {
  std::string game;
  int depth;
  int spacing;
};

std::vector<std::string> agents_for(const LoadedGame& game) {
  if (game.rules->has_chance()) {
    return {"expectimax:prune=none,hash=0",  "expectimax:prune=none",
            "expectimax:prune=star1,hash=0", "expectimax:prune=star1",
            "expectimax:prune=star2,hash=0", "expectimax:prune=star2"};
  }
  return {"alphabeta:hash=0", "alphabeta:hash=1,history=true,fastest_first=false",
          "alphabeta:hash=1,history=false,fastest_first=false",
          "expectimax:hash=1,history=false,fastest_first=true"};
}

class Minimax : public testing::TestWithParam<Case> {
 protected:
  const LoadedGame game_ = load(GetParam().game);
  const int depth_ = GetParam().depth;
  const std::vector<Line> lines_ = sample_positions(*game_.rules, 1, 10, GetParam().spacing);
};

TEST_P(Minimax, EqualsThePlainSearchInValue) {
  ASSERT_GE(lines_.size(), 4);
  for (const std::string& spec : agents_for(game_)) {
    // One agent plays the whole game, so its transposition table is full of earlier searches.
    const Player player =
        make_player(registry(), game_, fmt::format("{},{},depth={}", spec, kTextbook, depth_));
    const auto agent = player.make_agent();
    for (const Line& line : lines_) {
      SCOPED_TRACE(spec + " in " + game_.rules->position_text(line.state()));
      const Choice<AnyMove> choice = ask(*agent, player.limits, line);
      PlainSearch plain(game_, line.to_move());
      const double expected = plain.value(line.state(), depth_);
      EXPECT_NEAR(search_value(game_, line, choice), expected, kRounding);
      EXPECT_NEAR(plain.value_after(line, choice.move, depth_), expected, kRounding);
    }
  }
}

TEST_P(Minimax, SeveralLinesAreTheBestMovesWithExactScores) {
  for (const Line& line : lines_) {
    PlainSearch plain(game_, line.to_move());
    std::vector<double> expected;
    for (const AnyMove move : game_.rules->legal_moves(line.state())) {
      expected.push_back(plain.value_after(line, move, depth_));
    }
    std::ranges::sort(expected, std::greater());
    expected.resize(std::min<std::size_t>(expected.size(), 3));
    std::vector<double> found;
    const auto choice =
        ask(game_, fmt::format("expectimax:{},depth={}", kTextbook, depth_), line, 3);
    while (found.size() < choice.lines.size()) {
      found.push_back(search_value(game_, line, choice, found.size()));
    }
    EXPECT_THAT(found, testing::Pointwise(testing::DoubleNear(kRounding), expected));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Games, Minimax,
    testing::Values(Case{"othello", 4, 6}, Case{"halma:size=5,pieces=3,limit=12", 4, 2},
                    Case{"halma:size=6,pieces=3,players=4", 3, 5},
                    Case{"super-halma:size=6,pieces=3", 3, 4}, Case{"salta", 3, 9},
                    Case{"xiangqi", 2, 7}, Case{"entropy:size=5", 2, 13},
                    Case{"tab:columns=7", 4, 25}, Case{"tab:rows=3,reenter=true", 4, 25},
                    Case{"tab:columns=7,pool=true", 3, 25}),
    [](const auto& test) { return identifier(test.param.game); });

TEST(AlphaBeta, SolvesEndgamesAndThenStops) {
  const LoadedGame game = load("othello");
  for (int seed = 0; seed < 10; ++seed) {
    for (const Line& line : sample_positions(*game.rules, seed, 1, 52)) {
      const Choice<AnyMove> choice = ask(game, "alphabeta:depth=100", line);
      EXPECT_EQ(choice.score, PlainSearch(game, line.to_move()).value(line.state(), 100));
      EXPECT_TRUE(choice.proven);
      EXPECT_LT(choice.depth, 17);
    }
  }
}

TEST(AlphaBeta, TakesTheQuickestWin) {
  const LoadedGame game = load("halma:size=5,pieces=3");
  const Line line = line_of(game, "3AA/3A1/B4/1B3/2B2 0");
  EXPECT_EQ(game.rules->move_text(ask(game, "alphabeta:depth=6", line, 5).move), "d4-e4");
}

TEST(AlphaBeta, AWidthOfOneFollowsASingleLine) {
  const LoadedGame game = load("othello");
  const Line line = line_of(game, "", "f5 d6 c3");
  for (const std::string model : {"paranoid", "maxn"}) {
    const Choice<AnyMove> choice = ask(game, "alphabeta:depth=12,width=1,model=" + model, line);
    EXPECT_EQ(choice.move, ask(game, "greedy", line).move);
    EXPECT_EQ(choice.depth, 12);
    EXPECT_LT(choice.nodes, 1500);
  }
}

TEST(AlphaBeta, ANarrowSearchProvesNothingThatItLeftOut) {
  const LoadedGame game = load("othello");
  for (const std::string model : {"paranoid", "maxn"}) {
    const Choice<AnyMove> choice =
        ask(game, "alphabeta:depth=70,width=1,model=" + model, Line(*game.rules));
    EXPECT_EQ(choice.depth, 70) << model;
  }
}

TEST(AlphaBeta, TheRepetitionPenaltyBreaksACycle) {
  // Seat 0 cannot get at the corner, and has nothing better than to step out and back.
  const LoadedGame game = load("halma:size=6,pieces=3,goal=all");
  const auto layouts_tried = [&](const char* restless) {
    const Player player =
        make_player(registry(), game, fmt::format("alphabeta:depth=1,restless={}", restless));
    const auto agent = player.make_agent();
    Line line = line_of(game, "4AB/4AA/6/6/6/BB4 0");
    std::set<std::uint64_t> layouts;
    for (int turn = 0; turn < 20; ++turn) {
      line.play(ask(*agent, player.limits, line, 0).move);
      line.play_text(turn % 2 == 0 ? "b1-c1" : "c1-b1");
      layouts.insert(game.rules->layout(line.state(), 0));
    }
    return layouts.size();
  };
  EXPECT_LE(layouts_tried("0"), 4);
  EXPECT_GE(layouts_tried("1"), 15);
}

TEST(AlphaBeta, WithoutRivalryOnlyItsOwnStrengthCounts) {
  const LoadedGame game = load("othello");
  const auto evaluator = game.features->evaluator(game.weights("default"));
  for (const Line& line : sample_positions(*game.rules)) {
    const Seat seat = line.to_move();
    double strongest = -HUGE_VAL;
    for (const AnyMove move : line.legal_moves()) {
      strongest =
          std::max(strongest, evaluator->value(after(*game.rules, line.state(), move))[seat]);
    }
    EXPECT_NEAR(search_value(game, line, ask(game, "alphabeta:depth=1,rivalry=0", line)),
                logistic(strongest - evaluator->value(line.state())[1 - seat]), kRounding);
  }
}

TEST(Expectimax, TakesACertainWin) {
  const LoadedGame game = load("tab:columns=7");
  const Line line = line_of(game, "-------/-------/O3-X2-X2--/------- X move 2");
  const Choice<AnyMove> choice = ask(game, "expectimax:depth=3", line);
  EXPECT_EQ(game.rules->move_text(choice.move), "c2-a2");
  EXPECT_EQ(choice.score, 1);
}

TEST(MinimaxWork, PruningAndTheTableSaveNodes) {
  const auto nodes = [](const char* spec, const std::string& agent) {
    const LoadedGame game = load(spec);
    std::uint64_t sum = 0;
    for (const Line& line : sample_positions(*game.rules, 2, 5, 10)) {
      sum += ask(game, agent, line).nodes;
    }
    return sum;
  };
  const std::string deep = "expectimax:depth=6,prune=";
  EXPECT_LT(nodes("tab", deep + "star1,hash=0"), nodes("tab", deep + "none,hash=0"));
  EXPECT_LT(nodes("tab", deep + "star2"), nodes("tab", deep + "none"));
  EXPECT_LT(nodes("tab", deep + "none"), nodes("tab", deep + "none,hash=0"));
  EXPECT_LT(nodes("othello", "alphabeta:depth=7"), nodes("othello", "alphabeta:depth=7,hash=0"));
}

}  // namespace
}  // namespace ludolab::test
