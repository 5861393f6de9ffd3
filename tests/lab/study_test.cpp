#include <csignal>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/lab/study/estimate.hpp"
#include "ludolab/lab/study/lead_tracker.hpp"
#include "ludolab/util/sqlite.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Estimates, AgreeWithTextbookIntervals) {
  lab::SampleMean hits;
  hits.add(1, 81);
  hits.add(0, 182);
  EXPECT_NEAR(hits.agresti_coull_interval(1).low, 0.2552, 1e-4);
  EXPECT_NEAR(hits.agresti_coull_interval(1).high, 0.3663, 1e-4);
  lab::SampleMean lengths;
  for (int length = 1; length <= 10; ++length) {
    lengths.add(length);
  }
  EXPECT_NEAR(lengths.t_interval(1).high, 5.5 + 2.262 * 0.9574, 0.005);
}

TEST(Estimates, Have95PercentCoverage) {
  Random random(1);
  int covered = 0;
  for (int study = 0; study < 2000; ++study) {
    lab::SampleMean score;
    for (int game = 0; game < 60; ++game) {
      score.add(std::array{0.0, 0.5, 0.5, 1.0, 1.0}[random.below(5)]);
    }
    covered +=
        score.agresti_coull_interval(1).low <= 0.6 && 0.6 <= score.agresti_coull_interval(1).high
            ? 1
            : 0;
  }
  EXPECT_NEAR(covered, 1900, 40);
}

TEST(LeadTracker, ChangesOnlyByAClearMargin) {
  lab::LeadTracker lead(2);
  for (std::size_t ply = 0;
       const double score : {0.55, 0.55, 0.7, 0.3, 0.45, 0.55, 0.3, 0.7, 0.45, 0.5}) {
    lead.record_score(static_cast<Seat>(ply % 2), score, ply);
    ++ply;
  }
  EXPECT_EQ(lead.changes(), 1);
  EXPECT_EQ(lead.since(), 6);
  lead.finish(Outcome::win(0, ""), 10);
  EXPECT_EQ(lead.changes(), 2);
  EXPECT_EQ(lead.since(), 10);
}

TEST(Study, AgreesWithItsLoggedGames) {
  const ScratchFolder folder;
  const json variant = run_json(
      "study othello --games 12 --agent greedy --rival alphabeta:depth=4 --rival-games 20 --seed 1")
      ["variants"][0];
  const LoadedGame game = load("othello");
  std::map<std::string, double> sums;
  for (const json& logged : exported("--run 1")) {
    Line line(*game.rules);
    double choices = 0;
    double discs = 4;
    for (const std::string move : logged["moves"]) {
      choices += static_cast<double>(line.legal_moves().size());
      discs += move == "pass" ? 0 : 1;
      line.play_text(move);
    }
    const auto plies = static_cast<double>(line.moves().size());
    sums["length"] += plies;
    sums["branching"] += choices / plies;
    sums["coverage"] += discs / 64;
    sums["draw_rate"] += line.outcome().is_draw() ? 1 : 0;
    sums["first"] += line.outcome().share(0, 2);
  }
  EXPECT_NEAR(variant["seat_scores"][0], sums.extract("first").mapped() / 12, 1e-9);
  for (const auto& [key, sum] : sums) {
    EXPECT_NEAR(variant[key], sum / 12, 1e-9) << key;
    EXPECT_LE(variant["intervals"][key][0], variant[key]) << key;
    EXPECT_GE(variant["intervals"][key][1], variant[key]) << key;
  }
  EXPECT_NEAR(variant["skill"]["score"],
              run_json("resume --run 2")["variants"][0]["skill"]["score"], 1e-9);
  EXPECT_THAT(variant["findings"].dump(), HasSubstr("Skill matters"));
}

TEST(Study, FindsAHandicapInAGridOfVariants) {
  const ScratchFolder folder;
  const std::string command =
      "study salta --vary handicap=-50,50 --vary limit=5,9 --games 16 --agent greedy --rival-games "
      "0 --seed 1";
  const json result = run_json(command);
  EXPECT_EQ(column(result["variants"], "game"),
            json({"salta:handicap=-50,limit=5", "salta:handicap=-50,limit=9",
                  "salta:handicap=50,limit=5", "salta:handicap=50,limit=9"}));
  EXPECT_EQ(column(result["variants"], "seat_scores"), json::parse("[[1,0],[1,0],[0,1],[0,1]]"));
  EXPECT_EQ(column(result["variants"], "length"), json({10, 18, 10, 18}));
  EXPECT_EQ(result["variants"][0]["endings"], json({{"move limit", 1}}));
  EXPECT_THAT(result["variants"][2]["findings"][0].get<std::string>(),
              HasSubstr("seat 1 is favoured"));
  EXPECT_THAT(run(command).out, HasSubstr("Seat 0 scores most with handicap=-50"));
  EXPECT_EQ(run_json("runs")["runs"].size(), 4);
}

TEST(Study, ComparesVariantsWithTheSameWeights) {
  const ScratchFolder folder;
  const auto weights = [](const std::string& axis) {
    return column(run_json("study halma:pieces=10,limit=9 --games 2 --rival-games 0 --agent greedy "
                           "--seed 1 --vary " +
                           axis)["variants"],
                  "weights");
  };
  EXPECT_EQ(weights("size=8,16"), json({"untuned", "untuned"}));
  EXPECT_EQ(weights("size=12,16"), json({"shipped:halma", "shipped:halma"}));
  const auto tab_weights = [](const std::string& flags) {
    return column(
        run_json("study tab --games 2 --rival-games 0 --agent greedy --seed 1" + flags)["variants"],
        "weights");
  };
  EXPECT_EQ(tab_weights(""), json({"shipped:tab-nnue"}));
  EXPECT_EQ(tab_weights(" --vary columns=7,9"), json({"shipped:tab", "shipped:tab"}));
}

TEST(Study, GivesNoIntervalForOneGameThatRepeats) {
  const ScratchFolder folder;
  const std::string command =
      "study othello --agent greedy --opening-plies 0 --games 20 --rival-games 0 --seed 1";
  const json intervals = run_json(command)["variants"][0]["intervals"];
  for (const char* key : {"length", "branching", "coverage", "decided_at", "lead_changes"}) {
    EXPECT_EQ(intervals[key], nullptr) << key;
  }
  EXPECT_GT(
      intervals["seat_scores"][0][1].get<double>() - intervals["seat_scores"][0][0].get<double>(),
      0.7);
  EXPECT_THAT(run(command).out, HasSubstr("(no interval)"));
}

TEST(Study, ThatAnEarlierReleaseBeganGoesOnWithItsWeightsAndOptions) {
  const ScratchFolder folder;
  run_json(
      "study tab --vary columns=7,8 --agent expectimax:depth=1,weights=untuned --games 10 "
      "--rival-games 0 --seed 1");
  const std::vector<json> first = exported("--run 1");
  const std::vector<json> second = exported("--run 2");
  // Release 0.1.0 called the untuned weights `default` in these variants, and ignored `checks`.
  sqlite::Database("ludolab.db", sqlite::Database::Access::kExisting)
      .execute(
          "DELETE FROM games WHERE run = 2 OR game_index > 4; DELETE FROM agents WHERE run = 2;"
          "DELETE FROM runs WHERE run = 2; UPDATE agents SET spec = replace(spec, 'untuned', "
          "'default');"
          "UPDATE runs SET version = '0.1.0', settings = replace(settings, 'weights=untuned', "
          "'checks=true')");
  EXPECT_THAT(run("resume").err, HasSubstr("--force"));
  EXPECT_EQ(column(run_json("resume --force")["variants"], "weights"),
            json({"untuned", "untuned"}));
  EXPECT_EQ(exported("--run 1"), first);
  EXPECT_EQ(column(exported("--run 2"), "moves"), column(second, "moves"));
}

TEST(Study, GoesOnAfterAnInterruptWithoutItsRuleFile) {
  const ScratchFolder folder;
  std::filesystem::copy(source_path("experiments/rules/honeycomb.toml"), "hive.toml");
  const std::string command =
      "study hive.toml:limit=40 --vary chains=true,false --games 60 --agent auto:nodes=300 "
      "--rival-games 4 --seed 1 --threads 1";
  const json unbroken = run_json(command + " --db unbroken.db");
  Program program(command);
  ASSERT_TRUE(eventually([] { return has_logged(1); }));
  program.signal(SIGINT);
  EXPECT_THAT(program.wait(), testing::AnyOf(0, 130));
  std::filesystem::remove("hive.toml");
  EXPECT_EQ(run_json("resume"), unbroken);
}

}  // namespace
}  // namespace ludolab::test
