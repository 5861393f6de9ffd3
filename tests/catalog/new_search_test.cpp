#include <fmt/core.h>

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/eval/games/othello/features.hpp"

#include "examples/flat_monte_carlo.hpp"
#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

class NewSearch : public testing::Test {
 protected:
  NewSearch() { extended_.add_search<FlatMonteCarlo>(); }

  ScratchFolder folder_;
  Registry extended_ = builtin_registry();
};

TEST_F(NewSearch, PlaysEveryGame) {
  for (const GameKind& game : extended_.games()) {
    const auto result = run_json(
        fmt::format(
            "tournament {} --agent flat:nodes=100,plies=2 random --games 2 --max-plies 60 --seed 1",
            game.name),
        extended_);
    EXPECT_EQ(result["standings"][0]["forfeits"], 0) << game.name;
    EXPECT_GE(result["standings"][0]["nodes_per_move"], 100) << game.name;
  }
}

TEST_F(NewSearch, BeatsRandom) {
  const auto result =
      run_json("tournament othello --agent flat:nodes=300 random --games 20 --seed 1", extended_);
  EXPECT_GE(result["standings"][0]["score"], 0.8);
}

TEST_F(NewSearch, GetsHelpAndChecksForItsOptions) {
  EXPECT_THAT(run("agents", extended_).out, testing::HasSubstr("length of a playout"));
  EXPECT_THAT(run("analyse othello --agent flat:plys=2", extended_).err,
              testing::HasSubstr("did you mean 'plies'"));
}

TEST_F(NewSearch, CompilesForAGamesOwnType) {
  LoadedGame compiled =
      assemble<othello::Features>(othello::Othello(), {}, SearchList<FlatMonteCarlo>());
  ASSERT_TRUE(compiled.compiled_searches.contains("flat"));
  const auto score_in = [&](const LoadedGame& game) {
    const Player player = make_player(extended_, game, "flat:nodes=500,weights=untuned");
    return ask(*player.make_agent(), player.limits, line_of(game, "", "f5 d6")).score;
  };
  EXPECT_EQ(score_in(compiled), score_in(load("othello")));
}

TEST_F(NewSearch, IsTheOneInTheManual) {
  EXPECT_THAT(bytes_of(source_path("docs/adding-a-search.md")),
              testing::HasSubstr(bytes_of(source_path("docs/examples/flat_monte_carlo.hpp"))));
}

}  // namespace
}  // namespace ludolab::test
