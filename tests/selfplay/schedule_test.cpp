#include "ludolab/selfplay/schedule.hpp"

#include <map>
#include <set>

#include "ludolab/selfplay/openings/openings.hpp"

#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

void expect_fair(int seats, int players) {
  const Schedule schedule(seats, players, {.games = 25, .seed = 1});
  std::map<std::int64_t, std::map<std::pair<int, int>, int>> counts_by_round;
  for (std::int64_t index = 0; index < schedule.games(); ++index) {
    const Slot slot = schedule.slot(index);
    for (int seat = 0; seat < seats; ++seat) {
      ++counts_by_round[slot.round][{slot.players[seat], seat}];
    }
  }
  EXPECT_GE(schedule.games(), 25);
  for (const auto& [round, counts] : counts_by_round) {
    EXPECT_EQ(std::ssize(counts), seats * players);
    EXPECT_THAT(counts, testing::Each(testing::Pair(testing::_, counts.begin()->second)));
  }
}

TEST(Schedule, EachRoundGivesEachPlayerEachSeatEqually) {
  for (int seats = 2; seats <= kMaxSeats; ++seats) {
    for (int players = 1; players <= 7; ++players) {
      SCOPED_TRACE(testing::Message() << seats << " seats, " << players << " players");
      expect_fair(seats, players);
    }
  }
}

TEST(Schedule, RoundsUpToWholeRounds) {
  EXPECT_EQ(Schedule(2, 1, {.games = 7}).games(), 7);
  EXPECT_EQ(Schedule(2, 2, {.games = 7}).games(), 8);
  EXPECT_EQ(Schedule(2, 3, {.games = 7}).games(), 12);
  EXPECT_EQ(Schedule(4, 4, {.games = 8}).games(), 8);
}

TEST(Openings, UseEveryPositionBeforeRepeatingOne) {
  const LoadedGame game = load("othello");
  Openings openings(*game.rules, {.seed = 1, .opening_plies = 2});
  std::set<std::vector<AnyMove>> seen;
  for (int round = 0; round < 24; ++round) {
    if (round == 12) {
      seen.clear();
    }
    EXPECT_TRUE(seen.insert(openings.of_round(round).moves).second) << round;
  }
}

TEST(Openings, RepeatByTheSameMovesAndNotByTransposing) {
  const LoadedGame game = load("halma:size=5,pieces=3");
  Openings openings(*game.rules, {.seed = 1, .opening_plies = 3});
  std::map<std::uint64_t, std::vector<AnyMove>> by_position;
  for (int round = 0; round < 1500; ++round) {
    Line line(*game.rules);
    for (const AnyMove move : openings.of_round(round).moves) {
      line.play(move);
    }
    ASSERT_EQ(by_position.emplace(game.rules->hash(line.state()), line.moves()).first->second,
              line.moves());
  }
  EXPECT_LT(by_position.size(), 750);
}

TEST(Openings, MustLeaveAGameToPlay) {
  const LoadedGame game = load("halma:size=5,pieces=3,limit=2");
  EXPECT_THAT([&] { Openings(*game.rules, {.seed = 1, .opening_plies = 4}); }, refuses("too long"));
}

}  // namespace
}  // namespace ludolab::test
