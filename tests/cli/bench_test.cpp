#include <cmath>
#include <filesystem>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/cli/bench/comparison.hpp"
#include "ludolab/cli/bench/measure.hpp"
#include "ludolab/cli/bench/results_file.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Bench, SignsTheSearchWhateverTheTime) {
  const json quick = run_json("bench othello --seconds 0");
  EXPECT_EQ(run_json("bench othello --seconds 0.2")["signature"], quick["signature"]);
  EXPECT_NE(run_json("bench tab --seconds 0")["signature"], quick["signature"]);
  const json& speeds = quick["games"][0];
  EXPECT_NEAR(
      speeds["moves_per_second"].get<double>() / speeds["playouts_per_second"].get<double>(), 60,
      3);
}

/// The results of a machine whose samples vary by up to `noise`, and now and then are halved.
cli::BenchResults noisy_results(Random& random, double noise, double machine_speed = 1) {
  const auto samples = [&] {
    cli::RateSamples rates(cli::kBenchRounds);
    for (double& rate : rates) {
      rate = 1e6 * machine_speed * std::exp(noise * (random.fraction() - random.fraction()));
      rate /= random.below(100) == 0 ? 2 : 1;
    }
    return rates;
  };
  cli::BenchResults results{.reference = samples()};
  for (int game = 0; game < 28; ++game) {
    results.games.push_back(
        {.game = std::to_string(game), .rates = {samples(), samples(), samples(), samples()}});
  }
  return results;
}

int changed_rates(const cli::BenchComparison& comparison) {
  int changed = 0;
  for (const cli::GameComparison& game : comparison.games) {
    for (const cli::RateChange& rate : game.rates) {
      changed += rate.is_faster() || rate.is_slower() ? 1 : 0;
    }
  }
  return changed;
}

TEST(BenchComparison, NoiseAndDriftAreSeldomTakenForAChange) {
  Random random(1);
  for (const double noise : {0.02, 0.1, 0.4}) {
    int false_alarms = 0;
    for (int trial = 0; trial < 40; ++trial) {
      const cli::BenchResults before = noisy_results(random, noise);
      const double drift = trial % 2 == 0 ? 1 : 0.7 + 0.6 * random.fraction();
      const cli::BenchResults now = noisy_results(random, noise, drift);
      false_alarms += changed_rates(cli::compare_results(before, now)) > 0 ? 1 : 0;
    }
    EXPECT_LE(false_alarms, 2) << noise;
  }
}

TEST(BenchComparison, FindsAFifthOnAQuietMachine) {
  Random random(2);
  for (int trial = 0; trial < 20; ++trial) {
    const cli::BenchResults before = noisy_results(random, 0.04);
    cli::BenchResults now = noisy_results(random, 0.04);
    for (int round = 0; round < cli::kBenchRounds; ++round) {
      now.games[3].rates[0][round] *= 1.2;
      now.games[5].rates[3][round] *= 0.8;
    }
    const cli::BenchComparison comparison = cli::compare_results(before, now);
    EXPECT_TRUE(comparison.games[3].rates[0].is_faster());
    EXPECT_TRUE(comparison.games[5].rates[3].is_slower());
    EXPECT_EQ(changed_rates(comparison), 2);
  }
}

TEST(BenchComparison, DriftAloneRevealsNoChange) {
  Random random(3);
  const cli::BenchResults before = noisy_results(random, 0.02);
  cli::BenchResults now = noisy_results(random, 0.02);
  now.reference = noisy_results(random, 0.02, 1.5).reference;
  const cli::BenchComparison comparison = cli::compare_results(before, now);
  EXPECT_NEAR(comparison.drift, 0.5, 0.02);
  EXPECT_EQ(changed_rates(comparison), 0);
}

class BenchFile : public testing::Test {
 protected:
  /// It is so small that its searches end at once.
  static constexpr std::string_view kGame = "hex:size=3";

  ScratchFolder folder_;
  json saved_ = json::parse(bytes_of(source_path("tests/data/bench-v1.json")));
};

TEST_F(BenchFile, Version1Opens) {
  const cli::BenchResults results =
      cli::read_bench_results(source_path("tests/data/bench-v1.json"));
  ASSERT_EQ(results.games.size(), 1);
  EXPECT_EQ(results.games[0].game, kGame);
  EXPECT_EQ(json(fmt::format("{:016x}", results.games[0].signature)),
            saved_["games"][0]["signature"]);
  EXPECT_EQ(json(results.games[0].rates[3]), saved_["games"][0]["nodes_per_second"]);
  EXPECT_EQ(json(results.reference), saved_["reference_per_second"]);
}

TEST_F(BenchFile, ARunBehavesAsItsOwnFileSays) {
  const json first = run_json(fmt::format("bench {} --seconds 0 --save a.json", kGame));
  EXPECT_EQ(first["signature"], run_json(fmt::format("bench {} --seconds 0", kGame))["signature"]);
  const json entry = json::parse(bytes_of("a.json"))["games"][0];
  EXPECT_EQ(entry["perft_per_second"].size(), cli::kBenchRounds);
  EXPECT_EQ(entry["perft_nodes"],
            run_json(fmt::format("perft {} {}", kGame, entry["perft_depth"].get<int>()))["nodes"]);

  const Reply second = run("bench --seconds 0 --compare a.json --save a.json");
  EXPECT_THAT(second.out, HasSubstr("Perft counts and signatures are the same"));
  EXPECT_THAT(second.err, testing::Not(HasSubstr("warning")));
  EXPECT_NE(json::parse(bytes_of("a.json"))["games"][0], entry);
}

TEST_F(BenchFile, SaysWhatHasChanged) {
  json& entry = saved_["games"][0];
  entry["perft_per_second"] = std::vector(5, 1e-3);
  entry["nodes_per_second"] = std::vector(5, 1e30);
  entry["signature"] = "0123456789abcdef";
  entry["perft_nodes"] = 7;
  saved_["processor"] = "Z80";
  saved_["threads"] = 3;
  write_bytes("a.json", saved_.dump());
  const Reply reply =
      run(fmt::format("bench {} hex:size=2 --seconds 0 --compare a.json --json", kGame));
  for (const char* warning : {"measured on Z80", "--threads 3", "no speeds of 'hex:size=2'"}) {
    EXPECT_THAT(reply.err, HasSubstr(warning));
  }
  const json games = json::parse(reply.out)["comparison"]["games"];
  ASSERT_EQ(games.size(), 1);
  EXPECT_EQ(games[0]["perft_per_second"]["verdict"], "faster");
  EXPECT_EQ(games[0]["nodes_per_second"]["verdict"], "slower");
  EXPECT_EQ(games[0]["signature_changed"], true);
  EXPECT_EQ(games[0]["perft_changed"], true);
  EXPECT_THAT(run("bench --seconds 0 --compare a.json").out,
              testing::AllOf(HasSubstr("slower -100%"), HasSubstr("The moves of hex:size=3 have"),
                             HasSubstr("The signature of hex:size=3 has")));
}

TEST_F(BenchFile, FollowsARuleFileThatHasABuiltInGamesName) {
  std::string rules = bytes_of(source_path("rules/connect-four.toml"));
  rules.replace(rules.find("default = 7"), 11, "default = 2");
  write_bytes("mine.toml", rules);
  run_json("bench ./mine.toml mine.toml --seconds 0 --save b.json");
  write_bytes("mine.toml", rules.replace(rules.find("default = 2"), 11, "default = 3"));
  const json games = run_json("bench --seconds 0 --compare b.json")["comparison"]["games"];
  ASSERT_EQ(games.size(), 1);
  EXPECT_EQ(games[0]["game"], "mine.toml");
  EXPECT_EQ(games[0]["perft_changed"], true);
}

TEST_F(BenchFile, AWrongFileIsRefusedBeforeAnyMeasuring) {
  const auto with = [&](const char* pointer, const json& value) {
    json changed = saved_;
    changed[json::json_pointer(pointer)] = value;
    return changed.dump();
  };
  for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"", "not a file that 'bench --save' wrote"},
           {"[1, 2]", "not a file that 'bench --save' wrote"},
           {R"({"games": [], "signature": 1})", "not a file that 'bench --save' wrote"},
           {bytes_of(source_path("tests/data/bench-v1.json")).substr(0, 300), "JSON is damaged"},
           {with("/version", 2), "has version 2"},
           {with("/threads", -1), "'threads' must be"},
           {with("/games", json::array()), "'games' must be"},
           {with("/games/0", 5), "game 1: 'game' is missing"},
           {with("/games/0/game", "otello"), "'otello'"},
           {with("/games/0/signature", "12"), "16 hexadecimal digits"},
           {with("/games/0/moves_per_second/2", "fast"), "'moves_per_second' must be"},
           {with("/reference_per_second", {1, 2}), "5 or more"}}) {
    write_bytes("a.json", text);
    const Reply reply = run("bench --seconds 3600 --compare a.json --save b.json");
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.err, testing::AllOf(HasSubstr("'a.json'"), HasSubstr(complaint)));
  }
  write_bytes("a.json", saved_.dump());
  EXPECT_THAT(run("bench tab --seconds 3600 --compare a.json").err,
              HasSubstr("no speeds of 'tab'"));
  EXPECT_FALSE(std::filesystem::exists("b.json"));
}

TEST_F(BenchFile, ReplacesNoOtherFile) {
  write_bytes("notes.json", "{}");
  EXPECT_THAT(run("bench --seconds 3600 --save notes.json").err, HasSubstr("overwrite other work"));
  EXPECT_EQ(bytes_of("notes.json"), "{}");
  EXPECT_EQ(run("bench --seconds 3600 --save no/such/folder.json").status, 2);
}

}  // namespace
}  // namespace ludolab::test
