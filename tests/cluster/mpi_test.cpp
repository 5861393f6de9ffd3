#include <csignal>
#include <cstdlib>
#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

constexpr std::string_view kSpreadRun =
    "tournament othello --agent auto:nodes=2000 mcts:nodes=200 --seed 1 --threads 1";

/// Runs MPI ranks over TCP on loopback. The workers' folder has none of rank 0's files.
class Cluster : public testing::Test {
 protected:
  void SetUp() override {
    if (!LUDOLAB_HAS_MPI) {
      GTEST_SKIP() << "this build has no MPI";
    }
    if (std::system(fmt::format("'{}' true", seal().string()).c_str()) != 0) {
      GTEST_SKIP() << "this machine makes no network namespace, and mpirun would listen to all";
    }
    fs::copy(LUDOLAB_PROGRAM, "ludolab");
    fs::create_directory("far");
    fs::permissions(".", fs::perms::all);
    fs::permissions("far", fs::perms::all);
  }

  static fs::path seal() { return source_path("tests/cluster/sealed.sh"); }

  static Program start(int ranks, std::string_view words) {
    return Program(fmt::format("mpirun --oversubscribe --bind-to none --mca btl self,tcp "
                               "--mca btl_tcp_if_include lo --mca oob_tcp_if_include lo "
                               "-n 1 \"$PWD/ludolab\" {0} : -n {1} --wdir \"$PWD/far\" "
                               "\"$PWD/ludolab\" {0} </dev/null",
                               words, ranks - 1),
                   "", seal().string());
  }

  /// Returns the games of each run in a log.
  static std::vector<std::vector<json>> runs_in(std::string_view log) {
    std::vector<std::vector<json>> runs;
    const json list = run_json(fmt::format("runs --db {}", log));
    while (runs.size() < list["runs"].size()) {
      runs.push_back(exported(fmt::format("--db {} --run {}", log, runs.size() + 1)));
    }
    return runs;
  }

  static void expect_same_as_alone(std::string_view words) {
    ASSERT_EQ(start(3, words).wait(), 0) << bytes_of("err.txt");
    EXPECT_THAT(bytes_of("err.txt"), HasSubstr("2 other ranks played"));
    ASSERT_EQ(run(fmt::format("{} --db alone.db", words)).status, 0);
    EXPECT_EQ(runs_in("ludolab.db"), runs_in("alone.db"));
    EXPECT_TRUE(fs::is_empty("far"));
  }

  ScratchFolder folder_;
};

TEST_F(Cluster, WorkersReceiveWeightsAndBooks) {
  fs::copy(source_path("tests/data/weights-v1.toml"), "mine.toml");
  fs::copy(source_path("tests/data/book-v1.txt"), "book.txt");
  expect_same_as_alone(
      "tournament othello --agent mcts:nodes=300,rollout=2,weights=mine.toml auto:nodes=1000 "
      "random "
      "--book book.txt --shuffle-book --games 100 --adjudicate-win 0.9 --seed 1 --threads 2 "
      "--json");
  EXPECT_EQ(json::parse(bytes_of("out.txt"))["games"], exported().size());
}

TEST_F(Cluster, WorkersReceiveANetwork) {
  fs::copy(source_path("tests/data/network-v1.safetensors"), "mine.safetensors");
  expect_same_as_alone(
      "selfplay othello --agent auto:nodes=2000,weights=mine.safetensors --games 100 --seed 1");
}

TEST_F(Cluster, ChanceIsTheSame) {
  expect_same_as_alone("selfplay tab --agent auto:nodes=300 --games 100 --max-plies 150 --seed 2");
}

TEST_F(Cluster, WorkersReceiveAStudysRules) {
  fs::copy(source_path("tests/data/rules-v1.toml"), "rules.toml");
  expect_same_as_alone(
      "study rules.toml --vary limit=20,30 --games 100 --agent auto:nodes=200 --seed 3");
}

TEST_F(Cluster, WorkersReceiveARecipesMaps) {
  fs::copy(source_path("tiles/village.txt"), "map.txt");
  write_bytes("recipe.toml", R"(format = "ludolab-experiment"
version = 1
[[step]]
command = "selfplay"
game = "carcassonne-finale:map=map.txt,limit=20"
agent = "auto:nodes=200"
games = 100
)");
  expect_same_as_alone("experiment recipe.toml --seed 5");
}

TEST_F(Cluster, TrainingGivesTheSameWeights) {
  const std::string words =
      "train othello --agent alphabeta:depth=2 --games 300 --test-games 60 --sprt 0,100 --rounds 2 "
      "--seed 4";
  ASSERT_EQ(start(3, words + " --out spread.toml").wait(), 0) << bytes_of("err.txt");
  EXPECT_THAT(bytes_of("err.txt"), HasSubstr("2 other ranks played"));
  ASSERT_EQ(run(words + " --out alone.toml --db alone.db").status, 0);
  EXPECT_EQ(runs_in("ludolab.db"), runs_in("alone.db"));
  EXPECT_EQ(bytes_of("spread.toml"), bytes_of("alone.toml"));
}

TEST_F(Cluster, AnSprtStopsAtTheSameGame) {
  expect_same_as_alone(fmt::format("{} --sprt 0,100", kSpreadRun));
}

TEST_F(Cluster, AKilledJobResumesOnOtherRanks) {
  Program job = start(3, fmt::format("{} --games 1000000", kSpreadRun));
  ASSERT_TRUE(eventually([] { return has_logged(20); })) << bytes_of("err.txt");
  for (const pid_t rank : processes_of(fs::absolute("ludolab"))) {
    kill(rank, SIGKILL);
  }
  EXPECT_NE(job.wait(), 0);
  const std::size_t games = exported().size() + 40;
  ASSERT_EQ(start(2, fmt::format("resume --games {}", games)).wait(), 0) << bytes_of("err.txt");
  EXPECT_THAT(bytes_of("err.txt"), HasSubstr("1 other rank played"));
  run(fmt::format("{} --games {} --db alone.db", kSpreadRun, games));
  EXPECT_EQ(runs_in("ludolab.db"), runs_in("alone.db"));
}

TEST_F(Cluster, AWorkerNamesWhatItLacks) {
  fs::copy("ludolab", "engine");
  EXPECT_EQ(start(3,
                  "tournament othello --agent 'ugi:cmd=./engine engine othello --protocol ugi' "
                  "random --games 100000 --threads 1")
                .wait(),
            1);
  EXPECT_THAT(bytes_of("err.txt"), testing::ContainsRegex("rank [12] on .*\\./engine"));
}

TEST_F(Cluster, EachRankStartsItsOwnEngines) {
  expect_same_as_alone(
      fmt::format("tournament othello --agent \"ugi:cmd={} engine othello --protocol ugi --agent "
                  "alphabeta:depth=4 --seed 1,depth=4\" random --games 300 --seed 1 --threads 1",
                  fs::absolute("ludolab").string()));
}

TEST_F(Cluster, OtherCommandsAndErrorsComeOnce) {
  EXPECT_EQ(start(3, "perft othello 3 --json").wait(), 0);
  EXPECT_EQ(json::parse(bytes_of("out.txt"))["nodes"], 56);
  EXPECT_EQ(start(3, "tournament othelo").wait(), 2);
  const std::string errors = bytes_of("err.txt");
  EXPECT_THAT(errors, HasSubstr("ludolab: "));
  EXPECT_EQ(errors.find("ludolab: "), errors.rfind("ludolab: "));
}

}  // namespace
}  // namespace ludolab::test
