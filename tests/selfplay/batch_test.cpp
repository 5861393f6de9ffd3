#include "ludolab/selfplay/batch.hpp"

#include <algorithm>
#include <stdexcept>

#include <gmock/gmock.h>

#include "ludolab/stats/standings.hpp"

#include "support/games.hpp"

namespace ludolab::test {
namespace {

std::vector<GameRecord> play(const LoadedGame& game, const std::vector<Player>& players,
                             const BatchSettings& settings) {
  std::vector<GameRecord> records;
  Batch(*game.rules, players, settings).play([&](std::span<const GameRecord> games) {
    records.insert(records.end(), games.begin(), games.end());
  });
  return records;
}

std::vector<GameRecord> play(std::string_view spec, const std::vector<std::string>& agents,
                             const BatchSettings& settings) {
  const LoadedGame game = load(spec);
  return play(game, make_players(registry(), game, agents), settings);
}

Standings standings_of(const std::vector<GameRecord>& games) {
  Standings standings({"first", "second"});
  for (const GameRecord& game : games) {
    standings.add(game, game.slot.players, 2);
  }
  return standings;
}

Rating first_players_lead(const Standings& standings) {
  return standings.ratings().of(0, Anchor{1});
}

/// A player that always replies with `answer()`.
Player scripted(const std::function<AnyMove()>& answer) {
  struct Scripted : Agent {
    std::function<AnyMove()> next;
    void reset() override {}
    Choice<AnyMove> choose(const Turn<AnyGame>& /*turn*/) override { return {next()}; }
  };
  Player player;
  player.make_agent = [answer] {
    auto agent = std::make_unique<Scripted>();
    agent->next = answer;
    return agent;
  };
  return player;
}

TEST(Batch, ASeedGivesTheSameGamesOnAnyNumberOfThreads) {
  const std::vector<std::string> agents = {"auto:nodes=200", "mcts:playouts=10", "random"};
  for (const char* game :
       {"tab:columns=7", "othello", "halma:size=6,pieces=3,players=4,limit=20"}) {
    const auto hashes = [&](std::uint64_t seed, int threads) {
      std::vector<std::uint64_t> all;
      for (const GameRecord& record : play(
               game, agents, {.games = 12, .seed = seed, .opening_plies = 4, .threads = threads})) {
        EXPECT_EQ(record.slot.index, std::ssize(all));
        all.push_back(record.moves_hash());
      }
      return all;
    };
    EXPECT_EQ(hashes(1, 1), hashes(1, 5)) << game;
    EXPECT_NE(hashes(1, 2), hashes(2, 2)) << game;
  }
}

TEST(Batch, QuickGamesArriveInOrderOnAnyNumberOfThreads) {
  const auto hashes = [](int threads) {
    std::vector<std::uint64_t> all;
    for (const GameRecord& record :
         play("othello", {"random"},
              {.games = 3001, .seed = 1, .opening_plies = 8, .threads = threads})) {
      all.push_back(record.moves_hash());
    }
    return all;
  };
  const std::vector<std::uint64_t> alone = hashes(1);
  EXPECT_EQ(alone.size(), 3001);
  EXPECT_EQ(hashes(4), alone);
}

TEST(Batch, ARotationSharesItsOpeningAndItsThrows) {
  const auto games = play("tab", {"random", "greedy"}, {.games = 4, .seed = 1, .opening_plies = 6});
  const auto script = [](const GameRecord& game) {
    std::vector<std::string> shared;
    for (const PlyRecord& ply : game.plies) {
      if (std::ssize(shared) < game.opening_plies || (ply.mover == kChance && shared.size() < 40)) {
        shared.push_back(ply.move);
      }
    }
    return shared;
  };
  EXPECT_THAT(games[0].slot.players, testing::ElementsAre(0, 1));
  EXPECT_THAT(games[1].slot.players, testing::ElementsAre(1, 0));
  EXPECT_EQ(script(games[0]), script(games[1]));
  EXPECT_NE(script(games[0]), script(games[2]));
}

TEST(Batch, ThePlyCapDrawsAGame) {
  const GameRecord game = play("tab", {"random"}, {.games = 1, .max_plies = 25}).front();
  EXPECT_EQ(game.plies.size(), 25);
  EXPECT_EQ(game.reason, "ply cap");
  EXPECT_TRUE(game.outcome().is_draw());
}

TEST(Batch, AWinOnTheLastPlyBeatsTheCap) {
  const GameRecord whole = play("othello", {"random"}, {.games = 1}).front();
  const BatchSettings exact = {.games = 1, .max_plies = static_cast<int>(whole.plies.size())};
  EXPECT_EQ(play("othello", {"random"}, exact).front().reason, whole.reason);
}

TEST(Batch, RepeatedRotationsDoNotNarrowTheErrorBars) {
  const std::vector<std::string> agents = {"alphabeta:depth=2", "greedy"};
  const Standings once = standings_of(play("othello", agents, {.games = 2}));
  const Standings often = standings_of(play("othello", agents, {.games = 100}));
  EXPECT_EQ(often.games(), 100);
  EXPECT_EQ(often.distinct_games(), 2);
  EXPECT_EQ(often.repeated_rotations(), 49);
  EXPECT_NEAR(first_players_lead(often).error, first_players_lead(once).error, 1e-4);
  EXPECT_GT(first_players_lead(often).error, std::abs(first_players_lead(often).elo));
}

TEST(Batch, EqualDeterministicAgentsAreRatedEqual) {
  const Standings standings =
      standings_of(play("othello", {"greedy", "greedy"}, {.games = 40, .opening_plies = 6}));
  EXPECT_EQ(standings.rows()[0].score(), 0.5);
  EXPECT_NEAR(first_players_lead(standings).elo, 0, 1e-6);
}

TEST(Batch, AnIllegalMoveForfeits) {
  const LoadedGame game = load("othello");
  const auto games =
      play(game, {scripted([] { return AnyMove{}; }), make_player(registry(), game, "random")},
           {.games = 2});
  EXPECT_EQ(games[1].reason, "illegal move");
  EXPECT_THAT(games[1].outcome().winning_seats(), testing::ElementsAre(0));
  EXPECT_EQ(standings_of(games).rows()[0].forfeits(), 2);
}

TEST(Batch, AnExceptionOnAnyThreadReachesTheCaller) {
  const LoadedGame game = load("othello");
  const BatchSettings endless = {.games = 1'000'000'000, .threads = 3};
  const Player broken = scripted([]() -> AnyMove { throw std::range_error("in an agent"); });
  EXPECT_THROW(play(game, {broken}, endless), std::range_error);

  const std::vector<Player> players = {make_player(registry(), game, "random")};
  const auto full_disk = [](std::span<const GameRecord>) { throw std::length_error("in the log"); };
  EXPECT_THROW(Batch(*game.rules, players, endless).play(full_disk), std::length_error);
}

TEST(Batch, AStopLeavesOnlyWholeGamesInOrder) {
  const LoadedGame game = load("othello");
  const std::vector<Player> players = {make_player(registry(), game, "auto:nodes=100")};
  std::stop_source stop;
  std::vector<std::uint64_t> seen;
  const auto stop_soon = [&](std::span<const GameRecord> games) {
    for (const GameRecord& record : games) {
      seen.push_back(record.moves_hash());
      stop.request_stop();
    }
  };
  Batch(*game.rules, players, {.games = 1'000'000'000, .opening_plies = 8, .threads = 3})
      .play(stop_soon, stop.get_token());
  const auto unbroken = play(game, players, {.games = std::ssize(seen), .opening_plies = 8});
  std::vector<std::uint64_t> expected(unbroken.size());
  std::ranges::transform(unbroken, expected.begin(), &GameRecord::moves_hash);
  EXPECT_EQ(seen, expected);
}

}  // namespace
}  // namespace ludolab::test
