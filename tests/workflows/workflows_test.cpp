#include <cmath>
#include <filesystem>

#include <gmock/gmock.h>

#include "ludolab/util/error.hpp"
#include "ludolab/workflows/fit/fit.hpp"
#include "ludolab/workflows/resume.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Workflows : public testing::Test {
 protected:
  ScratchFolder folder_;
  Runtime runtime_{registry()};
  MatchConfig match_{.game = "tab", .agents = {"greedy", "random"}, .games = 12, .seed = 1};
};

TEST_F(Workflows, ATournamentPlaysTheGamesOfTheCommand) {
  const MatchResult result = run_tournament(match_, runtime_);
  EXPECT_EQ(result.board.standings().games(), 12);
  EXPECT_FALSE(result.stopped);
  run_json("tournament tab --agent greedy random --games 12 --seed 1");
  EXPECT_EQ(column(exported("--run 1"), "moves"), column(exported("--run 2"), "moves"));
}

TEST_F(Workflows, ProgressCountsUpToTheTotal) {
  using Kind = ProgressEvent::Kind;
  std::vector<ProgressEvent> events;
  runtime_.progress = [&](const ProgressEvent& event) { events.push_back(event); };
  run_tournament(match_, runtime_);
  std::erase_if(events, [](const ProgressEvent& event) { return event.kind == Kind::kMessage; });
  ASSERT_GE(events.size(), 3);
  EXPECT_EQ(events.front().kind, Kind::kStarted);
  EXPECT_EQ(events.front().text, "games");
  EXPECT_TRUE(std::ranges::is_sorted(events, {}, &ProgressEvent::done));
  EXPECT_EQ(events.back().kind, Kind::kFinished);
  EXPECT_EQ(events.back().done, 12);
  EXPECT_EQ(events.back().total, 12);
}

TEST_F(Workflows, AStoppedTournamentResumes) {
  std::stop_source stop;
  stop.request_stop();
  const MatchResult stopped =
      run_tournament(match_, {.registry = registry(), .stop = stop.get_token()});
  EXPECT_TRUE(stopped.stopped);
  EXPECT_LT(stopped.board.standings().games(), 12);
  EXPECT_EQ(std::get<MatchResult>(resume({}, runtime_)).board.standings().games(), 12);
  run_tournament(match_, runtime_);
  EXPECT_EQ(column(exported("--run 1"), "moves"), column(exported("--run 2"), "moves"));
}

TEST_F(Workflows, TrainingThatStopsAtAPromotionKeepsItAndResumesAsIfUnbroken) {
  const TrainConfig config{.game = "othello",
                           .out = "w.toml",
                           .rounds = 1,
                           .agent = "greedy",
                           .games = 150,
                           .sprt = {.elo0 = -100, .elo1 = -50},
                           .test_games = 100,
                           .seed = 1};
  const TrainResult unbroken = train(config, runtime_);
  const std::string expected = bytes_of("w.toml");
  std::filesystem::remove("w.toml");
  std::filesystem::remove("ludolab.db");

  std::stop_source stop;
  const auto stop_at_promotion = [&](const ProgressEvent& event) {
    if (event.text.ends_with(": promoted")) {
      stop.request_stop();
    }
  };
  const TrainResult stopped = train(
      config, {.registry = registry(), .progress = stop_at_promotion, .stop = stop.get_token()});
  EXPECT_TRUE(stopped.stopped);
  EXPECT_NE(stopped.weights.values, stopped.initial.values);
  EXPECT_EQ(stopped.weights.values, unbroken.weights.values);
  resume({}, runtime_);
  EXPECT_EQ(bytes_of("w.toml"), expected);
}

TEST_F(Workflows, AFitWritesTheWeightsOfTheCommand) {
  run_selfplay({.game = "tab", .agents = {"greedy"}, .games = 60, .seed = 1}, runtime_);
  const FitResult fit = fit_weights({.game = "tab", .out = "a.toml", .test_games = 0}, runtime_);
  const nlohmann::json command = run_json("tune tab --out b.toml --test-games 0");
  EXPECT_EQ(command["loss_after"], fit.regression.loss_after);
  EXPECT_EQ(bytes_of("a.toml"), bytes_of("b.toml"));
}

TEST_F(Workflows, AStoppedFitWritesNothing) {
  run_selfplay({.game = "tab", .agents = {"greedy"}, .games = 60, .seed = 1}, runtime_);
  std::stop_source stop;
  stop.request_stop();
  runtime_.stop = stop.get_token();
  EXPECT_THROW(fit_weights({.game = "tab", .out = "a.toml"}, runtime_), Interrupted);
  EXPECT_FALSE(std::filesystem::exists("a.toml"));
}

TEST_F(Workflows, AnExceptionOfTheCallbackReachesTheCaller) {
  runtime_.progress = [](const ProgressEvent& event) {
    if (event.kind == ProgressEvent::Kind::kAdvanced ||
        event.kind == ProgressEvent::Kind::kFinished) {
      throw Interrupted("cancelled");
    }
  };
  EXPECT_THROW(run_tournament(match_, runtime_), Interrupted);
}

TEST_F(Workflows, AWrongSettingIsRefusedByNameBeforeTheLogIsMade) {
  const auto refuses = [](const std::string& words) {
    return ThrowsMessage<InputError>(HasSubstr(words));
  };
  match_.threads = 0;
  EXPECT_THAT([&] { run_tournament(match_, runtime_); }, refuses("--threads cannot be 0"));
  EXPECT_THAT([&] { run_selfplay({.game = "tab", .explore = std::nan("")}, runtime_); },
              refuses("--explore"));
  EXPECT_THAT(
      [&] {
        run_selfplay({.game = "tab", .sprt = Sprt{0, 5}}, runtime_);
      },
      refuses("for tournaments"));
  EXPECT_THAT([&] { train({.game = "tab", .out = "a.toml", .window = 0}, runtime_); },
              refuses("--window"));
  const Seconds forever(INFINITY);
  EXPECT_THAT([&] { train({.game = "tab", .out = "a.toml", .time = forever}, runtime_); },
              refuses("--time"));
  EXPECT_THAT([&] { run_selfplay({.game = "tab", .margin = forever}, runtime_); },
              refuses("--margin"));
  EXPECT_THAT([&] { run_study({.game = "tab", .rival = "greedy", .rival_games = 0}, runtime_); },
              refuses("--rival"));
  EXPECT_THAT(
      [&] {
        train({.game = "tab", .out = "a.toml", .sprt = {5, 0}}, runtime_);
      },
      refuses("SPRT bounds"));
  EXPECT_THAT([&] { run_study({.game = "tab", .games = 1}, runtime_); }, refuses("--games"));
  EXPECT_THAT([&] { tune_by_spsa({.game = "tab"}, runtime_); }, refuses("--param"));
  EXPECT_FALSE(std::filesystem::exists(kDefaultLog));
}

}  // namespace
}  // namespace ludolab::test
