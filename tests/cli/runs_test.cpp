#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Runs : public testing::Test {
 protected:
  ScratchFolder folder_;
};

void expect_replays(const json& game) {
  const json end =
      run_json(fmt::format("show {} --moves \"{}\"", game["game"].dump(),
                           fmt::join(game["moves"].get<std::vector<std::string>>(), " ")));
  EXPECT_EQ(end["position"], game["final_position"]);
  EXPECT_EQ(end["winners"], game["winners"]);
  EXPECT_EQ(end["reason"], game["reason"]);
}

TEST_F(Runs, TheStandingsAreThoseOfTheLoggedGames) {
  const json result =
      run_json("tournament tab:columns=7 --agent greedy:name=g random --games 9 --seed 1");
  const std::vector<json> games = exported();
  ASSERT_EQ(games.size(), 10);
  int wins = 0;
  int index = 0;
  for (const json& game : games) {
    EXPECT_EQ(game["index"], index++);
    expect_replays(game);
    wins += game["agents"][game["winners"][0].get<int>()] == "g" ? 1 : 0;
  }
  EXPECT_EQ(result["standings"][0]["wins"], wins);
  EXPECT_EQ(result["standings"][1]["losses"], wins);
  EXPECT_EQ(result["standings"][0]["score"], wins / 10.0);
  EXPECT_EQ(result["standings"][1]["elo"], 0);
}

TEST_F(Runs, ARunCanBeRepeatedFromItsRecord) {
  run_json("selfplay tab --agent mcts:playouts=5 --games 4");
  const json record = run_json("runs")["runs"][0];
  EXPECT_EQ(record["command"], "ludolab selfplay tab --agent mcts:playouts=5 --games 4 --json");
  EXPECT_EQ(record["agents"][0]["weights_hash"].get<std::string>().size(), 16);
  run_json(fmt::format("selfplay {} --agent {} --games {} --seed {} --threads 3",
                       record["game_spec"].dump(), record["agents"][0]["spec"].dump(),
                       record["planned"].dump(), record["seed"].dump()));
  const auto first = exported("--run 1");
  const auto second = exported("--run 2");
  for (std::size_t index = 0; index < 4; ++index) {
    EXPECT_EQ(first.at(index)["moves"], second.at(index)["moves"]);
  }
}

TEST_F(Runs, EachMoveKeepsItsSearch) {
  run_json("selfplay othello --agent alphabeta:depth=3 --games 1 --opening-plies 2 --seed 1");
  const json game = exported("--with-search").front();
  EXPECT_EQ(game["scores"][1], nullptr);
  EXPECT_TRUE(game["scores"][2].is_number());
  EXPECT_EQ(game["depths"][2], 3);
  EXPECT_GT(game["nodes"][2], 10);
}

TEST_F(Runs, TunedWeightsBeatTheUntuned) {
  run_json("selfplay othello --agent alphabeta:depth=2,weights=untuned --games 500 --seed 1");
  const json fit = run_json("tune othello --out tuned.toml --test-games 20");
  EXPECT_LT(fit["loss_after"], fit["loss_before"]);
  const json tuned = run_json(
      "tournament othello --agent alphabeta:depth=2,weights=tuned.toml"
      " alphabeta:depth=2,weights=untuned --games 400 --seed 2")["standings"][0];
  EXPECT_GT(tuned["elo"], tuned["elo_error"]);
}

TEST_F(Runs, TuneTakesTheGamesSelfPlayWithoutItsOpenings) {
  run_json("selfplay othello --agent random --games 10 --opening-plies 20 --seed 1");
  run_json("tournament othello --agent random greedy --games 10 --seed 2");
  run_json("selfplay tab --agent random --games 2 --seed 3");
  run_json("selfplay othello --agent random --games 10 --opening-plies 20 --seed 4");
  std::size_t positions = 0;
  for (const char* flags : {"--run 1", "--run 4"}) {
    for (const json& game : exported(flags)) {
      positions += game["moves"].size() - 20;
    }
  }
  const json fit = run_json("tune othello --out w.toml --freeze corners --test-games 0");
  EXPECT_EQ(fit["runs"], json({1, 4}));
  EXPECT_EQ(fit["positions"], positions);
  EXPECT_EQ(fit["held_out_games"], 4);
  EXPECT_THAT(bytes_of("w.toml"),
              testing::AllOf(HasSubstr("runs 1, 4"), HasSubstr("\ncorners = 1 ")));
  EXPECT_EQ(run_json("tune othello --out w.toml --run 2 --test-games 0")["runs"], json::array({2}));
  EXPECT_THAT(run("tune othello --out w.toml --run 3").err, HasSubstr("run 3 is of tab"));
}

TEST_F(Runs, TuneTakesOnlyQuietPositions) {
  run_json("selfplay xiangqi --agent random --games 12 --opening-plies 0 --seed 1");
  const LoadedGame xiangqi = load("xiangqi");
  const auto pieces = [&](const Line& line) {
    const std::string position = xiangqi.rules->position_text(line.state());
    return std::ranges::count_if(position, [](char letter) { return letter >= 'A'; });
  };
  int quiet = 0;
  for (const json& game : exported()) {
    Line line(*xiangqi.rules);
    for (auto earlier = pieces(line); const json& move : game["moves"]) {
      const bool in_check = xiangqi.rules->in_check(line.state());
      const auto before = std::exchange(earlier, pieces(line));
      line.play_text(move.get<std::string>());
      quiet += !in_check && pieces(line) == before ? 1 : 0;
    }
  }
  EXPECT_EQ(run_json("tune xiangqi --out w.toml --test-games 0")["positions"], quiet);
}

TEST_F(Runs, TuneRefusesWhatTeachesNothing) {
  run_json("selfplay othello --agent greedy --games 30 --opening-plies 0 --seed 1");
  EXPECT_THAT(run("tune othello --out w.toml").err, HasSubstr("the runs have 1"));
  run_json("selfplay halma:limit=5 --agent random --games 30 --seed 1");
  EXPECT_THAT(run("tune halma:limit=5 --out w.toml").err, HasSubstr("the same result"));
  EXPECT_THAT(run("tune halma --out w.toml").err, HasSubstr("no self-play of halma"));
  EXPECT_THAT(run("tune othello --out ./ludolab.db").err, HasSubstr("overwrite the log"));
  EXPECT_FALSE(std::filesystem::exists("w.toml"));
}

TEST_F(Runs, AutoFinishesItsRaces) {
  for (const char* game : {"halma:size=8,pieces=10,limit=100", "super-halma:limit=60",
                           "chinese-checkers:players=3,limit=100"}) {
    const json result =
        run_json(fmt::format("selfplay {} --agent auto:nodes=5000 --games 10 --seed 1", game));
    EXPECT_GE(result["endings"]["goal reached"], 9) << game;
  }
}

TEST_F(Runs, AutoMostlyArrivesInChelma) {
  const json result =
      run_json("selfplay chelma:limit=100 --agent auto:nodes=1000 --games 10 --seed 1");
  EXPECT_GT(result["endings"]["goal reached"], 5);
}

TEST_F(Runs, FourSeatsTakeAnyNumberOfAgents) {
  const json result = run_json(
      "tournament halma:size=6,pieces=3,players=4,limit=60 --agent auto:nodes=300 random random"
      " --games 12 --seed 1");
  EXPECT_EQ(result["standings"][0]["games"], 12);
  EXPECT_GE(result["standings"][0]["score"], 0.75);
  EXPECT_EQ(exported().front()["agents"].size(), 4);
}

}  // namespace
}  // namespace ludolab::test
