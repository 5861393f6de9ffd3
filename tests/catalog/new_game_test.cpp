#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

// The tests' registry has the example, so the generic suites run on it too.

TEST(NewGame, IsPlayedLoggedAndTuned) {
  const ScratchFolder folder;
  const auto result = run_json("tournament pig --agent auto:nodes=300 random --games 100 --seed 1");
  EXPECT_GT(result["standings"][0]["score"], 0.75);
  run_json("selfplay pig --agent auto:nodes=100 --games 200 --seed 1");
  EXPECT_LT(run_json("tune pig --out pig.toml --test-games 20")["loss_after"], 0.65);
  EXPECT_EQ(run_json("show pig:goal=10 --moves \"6 roll 4\"")["winners"][0], 0);
}

TEST(NewGame, IsTheOneInTheManual) {
  EXPECT_THAT(bytes_of(source_path("docs/adding-a-game.md")),
              testing::HasSubstr(bytes_of(source_path("docs/examples/pig.hpp"))));
}

}  // namespace
}  // namespace ludolab::test
