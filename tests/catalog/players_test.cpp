#include "ludolab/util/text.hpp"

#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

Player player(std::string_view game, std::string_view spec) {
  return make_player(registry(), load(game), spec);
}

TEST(Players, AutoResolvesToASearchWithEveryOption) {
  EXPECT_THAT(
      player("othello", "auto:time=2s").spec,
      testing::AllOf(testing::StartsWith("alphabeta:time=2000ms,hash=16,threads=1,model=paranoid,"),
                     testing::EndsWith(",weights=shipped:othello-nnue")));
  EXPECT_THAT(player("tab", "auto:nodes=5").spec, testing::StartsWith("expectimax:nodes=5,"));
  EXPECT_EQ(player("tab", "auto:nodes=5").name, "auto:nodes=5");
}

TEST(Players, AResolvedSpecResolvesToItself) {
  for (const std::string& game : names_of(registry().games())) {
    for (const char* spec : {"auto", "random", "greedy:name=a\\,b", "mcts:c=2"}) {
      const std::string resolved = player(game, spec).spec;
      EXPECT_EQ(player(game, resolved).spec, resolved);
    }
  }
}

TEST(Players, GetALimitOnlyIfTheyHaveNone) {
  EXPECT_TRUE(player("othello", "mcts").limits.nodes);
  EXPECT_FALSE(player("othello", "mcts:playouts=10").limits.nodes);
  EXPECT_FALSE(player("othello", "alphabeta:depth=3").limits.nodes);
}

TEST(Players, EqualNamesAreNumbered) {
  const std::vector<std::string> specs = {"random", "greedy", "random", "greedy:name=random#1"};
  EXPECT_THAT(names_of(make_players(registry(), load("othello"), specs)),
              testing::ElementsAre("random#2", "greedy", "random#3", "random#1"));
}

TEST(Players, AnUnsuitableAgentIsRefusedWithThoseThatSuit) {
  EXPECT_THAT([] { player("tab", "alphabeta"); }, refuses("expectimax, mcts"));
  EXPECT_THAT([] { player("tab", "expectimax:model=race"); }, refuses("model=race does not suit"));
  EXPECT_THAT([] { player("othello", "auto:depth=3"); }, refuses("auto has no option 'depth'"));
}

TEST(Players, AutoTakesTheSizeOfItsTable) {
  for (const std::string game : {"xiangqi", "entropy", "tab"}) {
    EXPECT_THAT(player(game, "auto:hash=3").spec, testing::HasSubstr("hash=3,")) << game;
  }
}

TEST(Players, StaticExchangeIsRefusedInAGameWithoutIt) {
  EXPECT_THAT([] { player("othello", "alphabeta:exchange=100"); },
              refuses("no static exchange evaluation"));
}

TEST(Players, MaySwitchOffAGamesDefaultThatWouldHaveNoEffect) {
  for (const auto& [game, agent] : {std::pair("xiangqi", "alphabeta:model=maxn,eval_cache=false"),
                                    {"xiangqi", "alphabeta:model=maxn"}}) {
    EXPECT_THAT(make_player(registry(), load(game), agent).spec,
                testing::HasSubstr("eval_cache=false"));
  }
  EXPECT_THAT(make_player(registry(), load("othello"), "auto").spec,
              testing::HasSubstr("fastest_first=false"));
}

}  // namespace
}  // namespace ludolab::test
