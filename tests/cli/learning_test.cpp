#include <csignal>
#include <filesystem>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/util/sqlite.hpp"
#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Learning : public testing::Test {
 protected:
  static void expect_refusal(const std::string& command, const std::string& words) {
    const Reply reply = run(command);
    EXPECT_EQ(reply.status, 2) << command;
    EXPECT_THAT(reply.err, HasSubstr(words));
  }

  /// Truncates the log, as if the process had been killed right after this game.
  static void cut_log_after(int run, int game) {
    sqlite::Database("ludolab.db", sqlite::Database::Access::kExisting)
        .execute(fmt::format("DELETE FROM games WHERE run > {0} OR run = {0} AND game_index > {1};"
                             "DELETE FROM agents WHERE run > {0}; DELETE FROM runs WHERE run > {0}",
                             run, game));
  }

  /// The untuned weights are too good for a small fit to beat them clearly.
  static std::string tune_from_weak_weights() {
    write_bytes(
        "weak.toml",
        "format = 'ludolab-weights'\nversion = 1\ngame = 'othello'\n[weights]\ndiscs = 0.01");
    return "tune othello --plain --init weak.toml --test-games 200";
  }

  ScratchFolder folder_;
};

const std::string kTrain =
    "train chinese-checkers:limit=80 --out w.toml --agent alphabeta:depth=1,hash=1 --games 150"
    " --test-games 100 --sprt 0,60 --rounds 2 --seed 1";

TEST_F(Learning, EachMethodLowersItsLossAlsoForThreeSeats) {
  for (const char* game : {"othello", "chinese-checkers:players=3,limit=60"}) {
    run_json(
        fmt::format("selfplay {} --agent alphabeta:depth=1,hash=1,weights=untuned --games 150 "
                    "--explore 0.1 --seed 1",
                    game));
    for (const char* method : {"logistic --scores 0.5", "td", "auto --plain"}) {
      const json fit =
          run_json(fmt::format("tune {} --out w.toml --test-games 0 --method {}", game, method));
      EXPECT_LT(fit["loss_after"], fit["loss_before"]) << game << method;
    }
    EXPECT_THAT(bytes_of("w.toml"), HasSubstr("version = 1"));
    std::filesystem::remove("w.toml");
  }
}

TEST_F(Learning, TuningShowsItsGainAndLeavesPoorGamesOut) {
  run_json(
      "selfplay othello --agent alphabeta:depth=2,hash=1,weights=untuned --games 200 --seed 1");
  const std::string tune = tune_from_weak_weights() + " --out ";
  const json alone = run_json(tune + "alone.toml");
  EXPECT_GT(alone["elo"], alone["elo_error"]);
  write_bytes("bad.toml",
              "format = 'ludolab-weights'\nversion = 1\ngame = 'othello'\n[weights]\ncorners = "
              "-3\nmobility = -1");
  run_json("selfplay othello --agent random --games 1000 --seed 2");
  run_json("selfplay othello --agent greedy:weights=bad.toml --games 1000 --seed 3");
  EXPECT_EQ(run_json(tune + "all.toml")["runs"], json({1}));
  EXPECT_EQ(bytes_of("all.toml"), bytes_of("alone.toml"));
  EXPECT_EQ(run_json("runs")["runs"].size(), 3);
}

TEST_F(Learning, TuningKeepsTheStartingWeightsIfTheyWin) {
  run_json("selfplay othello --agent random --games 30 --seed 1");
  const json result = run_json(
      "tune othello --init default --ridge 0.001 --agent greedy --test-games 100 --out w.toml");
  EXPECT_LT(result["elo"], 0);
  EXPECT_EQ(result["accepted"], false);
  const LoadedGame game = load("othello");
  EXPECT_EQ(game.weights("w.toml").values, game.weights("shipped:othello").values);
}

TEST_F(Learning, TuningKeepsStrongerWeightsThatAreInItsFile) {
  const LoadedGame game = load("othello");
  const std::string good = game.weights_format().text(game.weights("default"));
  write_bytes("w.toml", good);
  run_json(
      "selfplay othello --agent alphabeta:depth=2,hash=1,weights=untuned --games 200 --seed 1");
  EXPECT_THAT(run(tune_from_weak_weights() + " --out w.toml").out,
              HasSubstr("has stronger weights"));
  EXPECT_EQ(run_json("tune othello --method spsa --agent greedy:weights=untuned --param "
                     "corners=-3,-3,3,2 --games 200 --seed 1 --out w.toml")["accepted"],
            false);
  expect_refusal("tune othello --method calibrate --out w.toml", "other weights than --init");
  EXPECT_EQ(bytes_of("w.toml"), good);
}

TEST_F(Learning, ExtendedTrainingMustBeatWhatItHadMade) {
  const std::string command =
      "train othello --out w.toml --agent greedy --games 150 --test-games 100 --sprt -100,-50 "
      "--seed 1 --rounds ";
  const json first = run_json(command + "1");
  ASSERT_EQ(first["accepted"], true);
  ASSERT_EQ(run_json(command + "2")["rounds"][1]["accepted"], true);
  EXPECT_EQ(run_json("runs")["runs"].back()["agents"][1]["weights_hash"], first["weights_hash"]);
}

TEST_F(Learning, TrainingDefendsTheWeightsThatAreInItsFile) {
  const LoadedGame game = load("chinese-checkers");
  const std::string good = game.weights_format().text(game.weights("default"));
  for (const char* flags : {"", " --init untuned"}) {
    write_bytes("w.toml", good);
    const Reply reply =
        run("train chinese-checkers:limit=80 --out w.toml --agent greedy --games 20 --test-games "
            "40 --rounds 1 --seed 1" +
            std::string(flags));
    EXPECT_THAT(reply.out, HasSubstr("The first incumbent is 'w.toml'"));
    EXPECT_EQ(bytes_of("w.toml"), good);
  }
}

TEST_F(Learning, TrainingPromotesWhatWinsItsTest) {
  const json result = run_json(kTrain);
  EXPECT_GT(result["elo"], result["elo_error"]);
  EXPECT_EQ(run_json("export --format standings")["standings"][0]["elo_error"],
            result["elo_error"]);
  EXPECT_THAT(bytes_of("w.toml"), HasSubstr("[calibration]"));
  const json& rounds = result["rounds"];
  ASSERT_EQ(rounds.size(), 2);
  EXPECT_THAT(column(rounds, "accepted"), testing::Contains(true));
  const json trained = run_json(
      "tournament chinese-checkers:limit=80 --games 200 --seed 2 --agent"
      " alphabeta:depth=1,hash=1,weights=w.toml alphabeta:depth=1,hash=1,weights=untuned")
      ["standings"][0];
  EXPECT_GT(trained["elo"], trained["elo_error"]);
}

TEST_F(Learning, TrainingResumesAsIfUnbroken) {
  const json unbroken = run_json(kTrain + " --threads 2");
  const std::string weights = bytes_of("w.toml");
  for (const auto& [run, command] : {std::pair(3, kTrain + " --threads 1"), {1, "resume"}}) {
    cut_log_after(run, 70);
    std::filesystem::remove("w.toml");
    EXPECT_EQ(run_json(command), unbroken);
    EXPECT_EQ(bytes_of("w.toml"), weights);
  }
  EXPECT_EQ(run_json("runs")["runs"].size(), 5);
}

TEST_F(Learning, ARerunKeepsLaterAndOtherWeights) {
  const LoadedGame game = load("chinese-checkers");
  write_bytes("w.toml", game.weights_format().text(game.weights("untuned")));
  const std::string command = kTrain + " --init w.toml";
  const json first = run_json(command);
  ASSERT_THAT(column(first["rounds"], "accepted"), testing::Contains(true));
  const std::string weights = bytes_of("w.toml");
  EXPECT_EQ(run_json(std::string(command).replace(command.find("--rounds 2"), 10, "--rounds 1")),
            first);
  EXPECT_EQ(bytes_of("w.toml"), weights);
  write_bytes("w.toml", game.weights_format().text(game.weights("default")));
  expect_refusal("resume", "cannot continue");
}

TEST_F(Learning, TrainingThatPromotesNothingKeepsTheOldFile) {
  const std::string precious =
      "format = 'ludolab-weights'\nversion = 1\ngame = 'tab'\nweights = {pieces = 1}";
  write_bytes("w.toml", precious);
  const json result = run_json(
      "train tab --out w.toml --agent greedy --games 20 --test-games 2 --rounds 1 --seed 1");
  EXPECT_EQ(result["rounds"][0]["accepted"], false);
  EXPECT_EQ(run_json("train tab --out w.toml --games 1000000 --time 1ms --seed 1")["rounds"].size(),
            0);
  Program program("train tab --out w.toml --agent greedy --games 1000000 --seed 1");
  ASSERT_TRUE(eventually([] { return has_logged(30); }));
  program.signal(SIGINT);
  EXPECT_EQ(program.wait(), 130);
  EXPECT_EQ(bytes_of("w.toml"), precious);
}

TEST_F(Learning, SpsaFindsThatDepthAndCornersAreGood) {
  const std::string command =
      "tune othello --method spsa --agent alphabeta:hash=1,depth=1,weights=untuned --games 400 "
      "--seed 1 --test-games 60"
      " --param depth=1,1,3,1 corners=-1,-2,3,1 --out w.toml";
  const json unbroken = run_json(command);
  EXPECT_GT(unbroken["params"][0]["value"], 1);
  EXPECT_TRUE(unbroken["params"][0]["value"].is_number_integer());
  EXPECT_GT(unbroken["params"][1]["value"], 0);
  EXPECT_EQ(run_json("eval othello --weights w.toml")["features"][4]["weight"],
            unbroken["params"][1]["value"]);
  cut_log_after(1, 319);
  EXPECT_EQ(run_json("resume --threads 3"), unbroken);
}

TEST_F(Learning, SpsaSetsAnEnginesOptions) {
  run_json(
      fmt::format("tune othello --method spsa --agent {} --games 2 --param option.Hash=8,1,64,4 "
                  "--seed 1 --log talk.txt",
                  mock("none", ",depth=1")));
  EXPECT_THAT(bytes_of("talk.txt"),
              testing::AllOf(HasSubstr("Hash value 12"), HasSubstr("Hash value 4")));
  const json small_steps = run_json(fmt::format(
      "tune othello --method spsa --agent {} --games 2 --param option.Hash=8,1,64,0.2 --seed 1",
      mock("none", ",depth=1")));
  EXPECT_TRUE(small_steps["params"][0]["value"].is_number_integer());
}

TEST_F(Learning, MistakesAreNamedBeforeAnyGame) {
  const std::string spsa = "tune othello --method spsa --agent alphabeta ";
  expect_refusal(spsa, "needs a --param");
  expect_refusal(spsa + "--param corner=1,0,2,1", "did you mean 'corners'");
  expect_refusal(spsa + "--param depth=2,0,4,1", "'0' is not a value for depth");
  expect_refusal(spsa + "--param depth=2.5,1,4,1", "whole numbers");
  expect_refusal(spsa + "--param lmr=1,0,2,1 LMR=1,0,2,1", "twice");
  expect_refusal(spsa + "--param lmr=1,0,2,1 --freeze corners",
                 "--freeze is not for --method spsa");
  expect_refusal("tune othello --out w.toml --method logistic --lambda 0.5", "--lambda is not for");
  expect_refusal(spsa + "--param turn=0,0,1e7,1", "must stay within");
  expect_refusal("tune othello", "--out is required");
  expect_refusal("train othello --out w.toml --agent random", "no weights to train");
  expect_refusal("train othello --out w.toml --agent auto:weights=default", "--init");
  expect_refusal("train othello --out w.toml --init default --plain", "would lose");
  expect_refusal("train othello --out w.toml --freeze nothing", "no feature or table 'nothing'");
  EXPECT_FALSE(std::filesystem::exists("ludolab.db"));
}

TEST_F(Learning, NumPyReadsTheSamePositionsAsTheCsvHas) {
  run_json(
      "selfplay tab:columns=7 --agent mcts:playouts=30,reuse=false,solver=false --games 2 --seed "
      "1");
  write_bytes("p.csv", run("export --format positions").out);
  write_bytes("p.npz", run("export --format npz").out);
  write_bytes("games.jsonl", run("export").out);
  const std::string check =
      fmt::format("/usr/bin/python3 '{}'", source_path("tests/cli/check_positions.py").string());
  EXPECT_EQ(std::system(check.c_str()), 0);
}

TEST_F(Learning, AnExperimentIsCheckedWholeAndThenRun) {
  const std::string recipe = R"(format = "ludolab-experiment"
version = 1
[[step]]
command = "tournament"
game = ["othello", "tab"]
agent = ["greedy", "random"]
games = 4
gauntlet = true
[[step]]
command = "perft"
game = "othello"
depth = 3
)";
  for (const auto& [from, to, words] : std::vector<std::array<std::string, 3>>{
           {"depth", "dpeth", "line 9: step 2"},
           {"\"perft\"", "\"experiment\"", "cannot have the command"},
           {"\"tab\"", "\"tabs\"", "no game 'tabs'"},
           {"4", "-4", "--games"},
           {"random", "rnadom", "no agent 'rnadom'"},
           {"\"perft\"\ngame = \"othello\"\ndepth = 3", "\"tune\"\ngame = \"othello\"",
            "--out is required"},
           {"t = true", "tt = false", "no flag"},
           {"1", "2", "version 2"}}) {
    write_bytes("e.toml", std::string(recipe).replace(recipe.find(from), from.size(), to));
    expect_refusal("experiment e.toml", words);
  }
  EXPECT_FALSE(std::filesystem::exists("ludolab.db"));
  write_bytes("e.toml", recipe);
  const json steps = run_json("experiment e.toml --db e.db --seed 5")["steps"];
  EXPECT_EQ(column(steps, "step"), json({1, 1, 2}));
  EXPECT_EQ(steps[2]["result"]["nodes"], 56);
  EXPECT_EQ(column(run_json("runs --db e.db")["runs"], "seed"), json({5, 5}));
}

TEST_F(Learning, EveryGameHasShippedWeightsAndEveryRecipeIsSound) {
  const Registry builtin = builtin_registry();
  for (const std::string& name : names_of(builtin.games())) {
    if (load(name).composed_rules) {
      continue;  // these ship only networks
    }
    const Weights linear = load(name).weights("default:linear");
    EXPECT_EQ(linear.game, name);
    EXPECT_FALSE(linear.calibration.is_identity() || linear.network);
    EXPECT_TRUE(linear.values != load(name).weights("untuned").values);
    EXPECT_TRUE(std::filesystem::exists(source_path("experiments/weights/" + name + ".toml")));
  }
  EXPECT_EQ(load("halma:limit=90").weights("default").values,
            load("halma").weights("shipped:halma").values);
  EXPECT_EQ(load("halma:size=8,pieces=6").weights("default").values,
            load("halma").weights("untuned").values);
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(source_path("experiments"))) {
    if (const auto folder = file.path().parent_path().filename();
        file.path().extension() == ".toml" && folder != "rules" && folder != "spoilers") {
      EXPECT_EQ(run(fmt::format("experiment \"{}\" --dry-run", file.path().string())).err, "");
    }
  }
}

}  // namespace
}  // namespace ludolab::test
