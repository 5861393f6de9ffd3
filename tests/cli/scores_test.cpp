#include <array>
#include <cmath>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Scores : public testing::Test {
 protected:
  /// Returns the latest run's expected calibration error: the mean gap between score and result,
  /// over ten bins that are weighted by their size.
  static double mean_gap() {
    std::array<double, 10> gaps{};
    double count = 0;
    for (const json& game : exported("--with-search")) {
      for (std::size_t ply = 0; ply < game["scores"].size(); ++ply) {
        if (const json& score = game["scores"][ply]; score.is_number()) {
          const json& winners = game["winners"];
          const double won = std::ranges::count(winners, game["movers"][ply]) > 0 ? 1 : 0;
          gaps[std::min(static_cast<int>(score.get<double>() * 10), 9)] +=
              score.get<double>() - (winners.empty() ? 0.5 : won);
          ++count;
        }
      }
    }
    double sum = 0;
    for (const double gap : gaps) {
      sum += std::abs(gap);
    }
    return sum / count;
  }

  ScratchFolder folder_;
};

TEST_F(Scores, OfTheShippedWeightsAreTheExpectedResult) {
  for (const char* game : {"othello", "high-voltage", "super-halma:size=6,pieces=6"}) {
    run_json(fmt::format("selfplay {} --agent auto:nodes=200 --games 400 --seed 1", game));
    EXPECT_LT(mean_gap(), 0.05) << game;
  }
}

TEST_F(Scores, OfTunedWeightsAreTheExpectedResult) {
  run_json("selfplay othello --agent alphabeta:depth=2,hash=1 --games 300 --seed 1");
  run_json("tune othello --plain --test-games 200 --out w.toml");
  run_json("selfplay othello --agent alphabeta:depth=2,hash=1,weights=w.toml --games 500 --seed 2");
  EXPECT_LT(mean_gap(), 0.05);
}

TEST_F(Scores, CalibrationMendsThemAndChangesNoMove) {
  write_bytes("w.toml",
              "format = 'ludolab-weights'\nversion = 1\ngame = 'othello'\n[weights]\ncorners = "
              "9\nmobility = 2\n");
  const std::string command = "selfplay othello --agent greedy:weights=w.toml --games 300 --seed 1";
  run_json(command);
  const json moves = column(exported(), "moves");
  EXPECT_GT(mean_gap(), 0.1);
  run_json("tune othello --method calibrate --init w.toml --out w.toml");
  run_json(command);
  EXPECT_LT(mean_gap(), 0.05);
  EXPECT_EQ(column(exported(), "moves"), moves);
}

TEST_F(Scores, OnlyAProofIsZeroOrOne) {
  const std::string drawn =
      "analyse halma:size=5,pieces=3,jump=free,goal=closest,limit=9 --agent auto:nodes=1000000"
      " --moves \"b1-c2 d5-c5 c2-b1 e5-e2 a1-e5 e2-e1 b1-c2 e4-b1 a2-e2 c5-b3\" --seed 1";
  const json estimate = run_json(drawn);
  EXPECT_TRUE(estimate["score"] > 0 && (estimate["proven"] == false || estimate["score"] == 0.5))
      << estimate;
  EXPECT_THAT(run(drawn).out, testing::Not(HasSubstr("  0.000  ")));

  for (const char* agent : {"alphabeta:depth=3", "mcts:playouts=500", "greedy"}) {
    const std::string mate = fmt::format(
        "analyse xiangqi --position \"5k3/9/6R2/9/9/9/9/9/9/4K4 w\" --seed 1 --agent {}", agent);
    const json proof = run_json(mate);
    EXPECT_EQ(std::tuple(proof["score"], proof["proven"], proof["plies_to_end"]),
              std::tuple(json(1), json(true), json(1)))
        << agent;
    EXPECT_THAT(run(mate).out, HasSubstr("proven win in 1 ply"));
  }
}

TEST_F(Scores, AProofHoldsWhereverTheSearchIsCutOff) {
  const LoadedGame game = load("othello");
  for (int seed = 0; seed < 10; ++seed) {
    for (const Line& line : sample_positions(*game.rules, seed, 1, 53)) {
      const double truth = *ask(game, "alphabeta:depth=100,hash=1", line).score;
      for (int nodes = 1; nodes < 3000; nodes += 1 + nodes / 2) {
        for (const char* agent :
             {"alphabeta:width=2", "alphabeta:model=race", "alphabeta:lmr=1", "mcts:rollout=3"}) {
          const auto choice =
              ask(game, fmt::format("{},hash=1,weights=untuned,nodes={}", agent, nodes), line);
          EXPECT_TRUE(choice.proven ? choice.score == truth
                                    : !choice.score || (choice.score > 0 && choice.score < 1))
              << agent << ' ' << nodes << ' ' << game.rules->position_text(line.state());
        }
      }
    }
  }
}

TEST_F(Scores, NboardGetsTheExactScoreOfASolvedPosition) {
  const LoadedGame game = load("othello");
  const Line line = sample_positions(*game.rules, 1, 1, 50).at(0);
  const std::string position = game.rules->position_text(line.state());
  const int score = run_json(fmt::format("solve othello --position \"{}\"", position))["score"];
  std::string board = position;
  std::ranges::replace(board, 'X', '*');
  for (const char* request : {"hint 1", "hint 3"}) {
    const std::string said =
        run("engine othello --protocol nboard", registry(),
            fmt::format("set depth 20\nset game (;GM[Othello]BO[8 {}];)\n{}\n", board, request))
            .out;
    EXPECT_THAT(said, HasSubstr(fmt::format(" {}.00 0 100%\n", score)));
  }
}

}  // namespace
}  // namespace ludolab::test
