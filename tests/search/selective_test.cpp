#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/search/time_manager.hpp"
#include "ludolab/util/error.hpp"

#include "search/plain_search.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

std::uint64_t nodes_of(const LoadedGame& game, const std::string& agent) {
  std::uint64_t nodes = 0;
  for (const Line& line : sample_positions(*game.rules, 1, 4)) {
    nodes += ask(game, agent + ",hash=1,weights=untuned", line).nodes;
  }
  return nodes;
}

TEST(Selective, EachKindOfPruningSavesNodes) {
  for (const auto& [spec, depth, option] : std::vector<std::tuple<std::string, int, std::string>>{
           {"xiangqi", 4, "lmr=0.7"},
           {"xiangqi", 5, "null_move=2"},
           {"xiangqi", 4, "futility=0.3"},
           {"xiangqi", 4, "late_moves=4"},
           {"xiangqi", 4, "exchange=20"},
           {"othello", 7, "probcut=0.3"},
           {"othello", 7, "mpc=0.3"},
           {"chinese-checkers", 3, "retreats=false"},
           {"chinese-checkers", 3, "leaf_width=3"}}) {
    const std::string agent = fmt::format("alphabeta:depth={}", depth);
    EXPECT_LT(nodes_of(load(spec), fmt::format("{},{}", agent, option)),
              nodes_of(load(spec), agent) * 9 / 10)
        << option;
  }
}

TEST(Selective, OrderAndAspirationChangeNoValue) {
  const LoadedGame game = load("othello");
  for (const Line& line : sample_positions(*game.rules, 2)) {
    EXPECT_NEAR(search_value(game, line,
                             ask(game,
                                 "alphabeta:depth=4,history=true,continuation=true,eval_cache=true,"
                                 "aspiration=0.01,hash=1",
                                 line)),
                PlainSearch(game, line.to_move()).value(line.state(), 4), kRounding);
  }
}

TEST(Selective, ClaimsOnlyResultsThatAreTrue) {
  const LoadedGame game = load("othello");
  for (const std::string options : {"lmr=1,futility=0.1,probcut=0.1,retreats=false,leaf_width=2",
                                    "mpc=0.1,late_moves=1,singular=0.02"}) {
    int claims = 0;
    for (int seed = 0; seed < 60; ++seed) {
      for (const Line& line : sample_positions(*game.rules, seed, 1, 52)) {
        const Choice<AnyMove> choice =
            ask(game, "alphabeta:depth=9,hash=1,deeper=true," + options, line);
        if (choice.lines.front().plies_to_end) {
          ++claims;
          EXPECT_EQ(choice.score, PlainSearch(game, line.to_move()).value(line.state(), 100));
        }
      }
    }
    EXPECT_GT(claims, 10) << options;
  }
}

TEST(Selective, TheSolverProvesTheTrueResultAndAMoveThatKeepsIt) {
  const LoadedGame game = load("othello");
  std::set<double> results;
  for (int seed = 0; seed < 60; ++seed) {
    for (const Line& line : sample_positions(*game.rules, seed, 1, 52)) {
      const Choice<AnyMove> choice =
          ask(game, "alphabeta:depth=2,hash=1,solve=10,solve_early=10", line, 0);
      PlainSearch plain(game, line.to_move());
      if (choice.proven) {
        results.insert(*choice.score);
        EXPECT_EQ(choice.score, plain.value(line.state(), 100));
        EXPECT_EQ(choice.score, plain.value_after(line, choice.move, 100));
      }
    }
  }
  EXPECT_THAT(results, testing::IsSupersetOf({0.0, 1.0}));
}

TEST(Selective, XiangqisMatesAreFoundAndNoneIsClaimedTooSoon) {
  const LoadedGame game = load("xiangqi");
  int found = 0;
  for (const auto& row : data_rows("xiangqi-mates.tsv")) {
    const Choice<AnyMove> choice = ask(game, "auto:nodes=300000", line_of(game, row.at(0)));
    if (const auto plies = choice.lines.front().plies_to_end) {
      ++found;
      EXPECT_EQ(choice.score, 1);
      EXPECT_GE(*plies, 2 * std::stoi(row.at(1)) - 1) << row.at(0);
    }
  }
  EXPECT_GT(found, data_rows("xiangqi-mates.tsv").size() / 2);
}

TEST(Selective, AnOptionThatNeedsAnotherIsRefusedUnlessAPresetGaveIt) {
  const LoadedGame game = load("xiangqi");
  EXPECT_THAT([&] { make_player(registry(), game, "alphabeta:lmr_cut=1"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("it needs lmr")));
  EXPECT_THAT(make_player(registry(), game, "auto:history=false").spec,
              testing::HasSubstr("history=false"));
}

TEST(Abdada, SkippingTheRestKeepsTheDeferredMoves) {
  BusyMoves busy;
  const auto code_of = [](std::size_t index) { return index; };
  AbdadaOrder other(&busy, 1, 5);
  other.next(code_of);
  ASSERT_EQ(other.next(code_of), 1);
  AbdadaOrder order(&busy, 1, 5);
  order.next(code_of);
  EXPECT_EQ(order.next(code_of), 2);
  order.skip_the_rest();
  EXPECT_EQ(order.next(code_of), 1);
  EXPECT_EQ(order.next(code_of), AbdadaOrder::kDone);
}

TEST(Selective, PuctPriorsFollowTheEvaluation) {
  for (const char* spec : {"halma", "entropy", "salto-lungo"}) {
    const LoadedGame game = load(spec);
    for (const Line& line : sample_positions(*game.rules, 1, 3)) {
      const std::string agent = "mcts:puct=0.1,c=0.3,hash=1,playouts=";
      const AnyMove first = ask(game, agent + "1", line).move;
      const auto value_after = [&](AnyMove move) {
        return PlainSearch(game, line.to_move()).value_after(line, move, 1);
      };
      EXPECT_NEAR(value_after(first), value_after(ask(game, "greedy", line).move), 1e-4);
      std::uint32_t visits = 0;
      for (const auto& [move, count] : ask(game, agent + "500", line).visits) {
        visits += count;
      }
      EXPECT_EQ(visits, 500);
    }
  }
}

TEST(TimeManager, SharesTheClockBetweenTheMovesLeft) {
  const Limits limits{.clocks = {Clock(TimeControl::parse("100"))}};
  EXPECT_TRUE(TimeManager(limits, 20).should_stop(AnyMove{1}, 0.5, Seconds(10)));
  EXPECT_FALSE(TimeManager(limits, 4).should_stop(AnyMove{1}, 0.5, Seconds(10)));
  EXPECT_THAT(TimeManager(limits, 1).limits().time->count(), testing::DoubleNear(75, 0.1));
}

TEST(TimeManager, TakesLongerWhileTheBestMoveChanges) {
  const Limits limits{.clocks = {Clock(TimeControl::parse("100+1"))}};
  const Seconds share = limits.clocks.front().optimum_time();
  for (const bool changes : {false, true}) {
    TimeManager pace(limits);
    EXPECT_FALSE(pace.should_stop(AnyMove{1}, 0.5, share / 2));
    EXPECT_EQ(pace.should_stop(changes ? AnyMove{2} : AnyMove{1}, 0.5, share), !changes);
    EXPECT_THAT(*pace.limits().time, testing::AllOf(testing::Gt(share), testing::Lt(Seconds(34))));
  }
}

}  // namespace
}  // namespace ludolab::test
