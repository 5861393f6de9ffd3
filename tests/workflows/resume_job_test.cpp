#include <filesystem>

#include <gmock/gmock.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/sqlite.hpp"
#include "ludolab/workflows/resume.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

using testing::HasSubstr;

class ResumedJob : public testing::Test {
 protected:
  static void execute(const std::string& sql) {
    sqlite::Database(kDefaultLog, sqlite::Database::Access::kCreate).execute(sql);
  }

  /// A runtime that stops a job as soon as it has logged its first run.
  Runtime stopping_at_once() {
    return {.registry = registry(),
            .progress =
                [this](const ProgressEvent& event) {
                  if (event.kind == ProgressEvent::Kind::kStarted) {
                    stop_.request_stop();
                  }
                },
            .stop = stop_.get_token()};
  }

  ScratchFolder folder_;
  Runtime runtime_{registry()};
  std::stop_source stop_;
};

TEST_F(ResumedJob, TrainingGoesOnFromItsStoredConfiguration) {
  TrainConfig config{.game = "tab",
                     .out = "a.toml",
                     .rounds = 2,
                     .agent = "greedy",
                     .games = 30,
                     .explore = 0.1,
                     .window = 1,
                     .lambda = 0.5,
                     .scores = 0.5,
                     .fit = {.plain = true},
                     .sprt = {-200, -100, 0.2, 0.3, Sprt::Model::kLogistic},
                     .test_games = 20,
                     .opening_plies = 2,
                     .seed = 3};
  ASSERT_TRUE(train(config, stopping_at_once()).stopped);
  const auto resumed = std::get<TrainResult>(resume({}, runtime_));

  config.out = "b.toml";
  config.log = "unbroken.db";
  const TrainResult unbroken = train(config, runtime_);
  ASSERT_EQ(resumed.rounds.size(), 2);
  EXPECT_EQ(resumed.rounds.back().llr, unbroken.rounds.back().llr);
  EXPECT_NE(resumed.weights.values, resumed.initial.values);
  EXPECT_EQ(bytes_of("a.toml"), bytes_of("b.toml"));
}

TEST_F(ResumedJob, FindsItsFilesFromAnotherFolderWithoutGoingThere) {
  namespace fs = std::filesystem;
  fs::create_directory("first");
  fs::current_path("first");
  fs::copy(source_path("tiles/village.txt"), "a.txt");
  fs::copy(source_path("tiles/village.txt"), "b.txt");
  fs::copy(source_path("weights/carcassonne-finale.toml"), "mine.toml");
  const StudyConfig config{.game = "carcassonne-finale:limit=5",
                           .axes = {"map=a.txt,b.txt"},
                           .games = 4,
                           .agent = "greedy:weights=mine.toml",
                           .rival_games = 0,
                           .seed = 1};
  ASSERT_TRUE(run_study(config, stopping_at_once()).stopped);

  fs::current_path("..");
  runtime_.progress = [top = fs::current_path()](const ProgressEvent& /*event*/) {
    EXPECT_EQ(fs::current_path(), top);
  };
  EXPECT_EQ(std::get<StudyResult>(resume({.log = "first/ludolab.db"}, runtime_)).variants.size(),
            2);
  EXPECT_EQ(exported("--db first/ludolab.db --run 2").size(), 4);
}

TEST_F(ResumedJob, ADamagedOrLaterConfigurationIsRefused) {
  run_study({.game = "tab", .games = 2, .agent = "random", .rival_games = 0, .seed = 1}, runtime_);
  const auto expect_refusal = [](const std::string& key, const std::string& value,
                                 const std::string& words) {
    execute("UPDATE runs SET settings = json_set(settings, '$.job." + key + "', " + value + ")");
    const Reply reply = run("resume");
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.err, HasSubstr(words));
  };
  expect_refusal("config.games", "-1", "--games cannot be -1");
  expect_refusal("config.games", "'many'", "damaged");
  expect_refusal("config.version", "2", "version 2");
  expect_refusal("workflow", "'play'", "is not training, SPSA, a study or an import");
}

// This log stores its jobs as command lines, as release 0.1 did. Each job is unfinished.
TEST_F(ResumedJob, JobsThatAreStoredAsCommandLinesGoOn) {
  execute(bytes_of(source_path("tests/data/log-v2-jobs.sql")));
  EXPECT_THAT([&] { resume({.force = true}, runtime_); },
              testing::ThrowsMessage<InputError>(HasSubstr("'ludolab resume'")));
  EXPECT_EQ(run_json("resume --run 1 --force")["rounds"].size(), 1);
  EXPECT_TRUE(std::filesystem::exists("trained.toml"));
  EXPECT_EQ(run_json("resume --run 2 --force")["games"], 16);
  EXPECT_EQ(run_json("resume --run 3 --force")["variants"].size(), 2);
  // The runs that were added have a configuration.
  EXPECT_EQ(std::get<StudyResult>(resume({}, runtime_)).variants.size(), 2);
}

}  // namespace
}  // namespace ludolab::test
