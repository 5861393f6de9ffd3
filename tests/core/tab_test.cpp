#include "ludolab/core/games/tab/tab.hpp"

#include <map>
#include <set>

#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> legal_with(std::string_view options, std::string_view position) {
  return legal_at("tab:columns=7" + std::string(options), position);
}

TEST(Tab, SticksFallAsFourFairCoinsDo) {
  const LoadedGame game = load("tab");
  RandomPlay<AnyGame> play(*game.rules);
  Random random(1);
  std::map<std::string, double> seen;
  for (int throws = 0; throws < 32'000; ++throws) {
    seen[game.rules->move_text(play.draw(game.rules->start(), random))] += 1.0 / 2000;
  }
  const std::map<std::string, int> sixteenths = {{"1", 4}, {"2", 6}, {"3", 4}, {"4", 1}, {"6", 1}};
  for (const auto& [sticks, expected] : sixteenths) {
    const AnyMove outcome = line_of(game, "", sticks).moves().front();
    EXPECT_EQ(game.rules->chance_weight(game.rules->start(), outcome), expected);
    EXPECT_NEAR(seen[sticks], expected, 0.15) << sticks;
  }
}

TEST(Tab, APieceInvadesOnce) {
  EXPECT_THAT(legal_with("", "o------/------X3/-------/------- X move 2"),
              ElementsAre("g3-f2", "g3-f4"));
  EXPECT_THAT(legal_with("", "o------/------X4/-------/------- X move 2"), ElementsAre("g3-f2"));
  EXPECT_THAT(legal_with(",invade=occupied", "-------/------X3/O3------/------- X move 2"),
              ElementsAre("g3-f2"));
}

TEST(Tab, APieceInTheEnemyBaseWaitsForTheHomeRow) {
  EXPECT_THAT(legal_with("", "o----X4-/-------/-------/x------ X move 2"), ElementsAre("pass"));
  EXPECT_THAT(legal_with("", "o----X4-/-------/-------/------- X move 2"), ElementsAre("f4-d4"));
}

TEST(Tab, AReductionMayBeDeclined) {
  const std::string position = "o------/------X4*3/-------/------- X move 2";
  EXPECT_THAT(legal_with("", position), ElementsAre("g3-f2", "pass"));
  const LoadedGame game = load("tab:columns=7");
  EXPECT_EQ(game.rules->position_text(line_of(game, position, "g3-f2").state()),
            "o------/-------/-----X4-/------- O throw");
}

TEST(Tab, APoolHoldsAnyNumberOfThrows) {
  const LoadedGame game = load("tab:pool=true");
  Line line(*game.rules);
  for (int throws = 0; throws < 300; ++throws) {
    line.play_text("1");
  }
  EXPECT_THAT(game.rules->position_text(line.state()),
              testing::EndsWith(" " + std::string(300, '1')));
}

TEST(Tab, RefusesAWrongPositionWithTheCause) {
  const auto reading = [](const char* position) { return [=] { legal_with("", position); }; };
  EXPECT_THAT(reading("o------/-------/x------ X throw"), refuses("3 rows"));
  EXPECT_THAT(reading("o------/-------/------/x------ X throw"), refuses("row 2"));
  EXPECT_THAT(reading("o------/X2------/-------/------- X throw"),
              refuses("reach 2 cannot stand on a3"));
  EXPECT_THAT(reading("o------/-------/x------/------- X throw"), refuses("reach 0"));
  EXPECT_THAT(reading("o------/-------/X2*8------/------- X throw"), refuses("more than 7"));
  EXPECT_THAT(reading("o------/-------/-------/x------ X move 5"), refuses("'5'"));
  EXPECT_THAT(reading("o------/-------/-------/x------ X move 12"), refuses("'12'"));
}

TEST(Tab, ThreatsAreTheRoutesThatEndOnAnEnemy) {
  using Threats = std::multiset<std::pair<int, int>>;
  for (const tab::Rules rules : {tab::Rules{},
                                 {.columns = 7, .rows = 3, .reenter = true},
                                 {.columns = 29, .invade_only_if_occupied = true}}) {
    const tab::Tab game(rules);
    Random random(1);
    for (auto state = game.start(); game.to_move(state) != kNobody;
         game.play(state, game.draw_move(state, random))) {
      Threats expected;
      for (int steps = 1; steps <= 7; ++steps) {
        game.generator().for_each_route(state, state.side, steps, [&](int /*from*/, int to) {
          if (game.generator().stack_at(state, state.side, to).height > 0 &&
              !tab::holds(state, state.side, to)) {
            expected.emplace(steps, to);
          }
        });
      }
      Threats found;
      game.generator().for_each_threat(state, state.side,
                                       [&](int steps, int to) { found.emplace(steps, to); });
      ASSERT_EQ(found, expected) << game.position_text(state);
    }
  }
}

}  // namespace
}  // namespace ludolab::test
