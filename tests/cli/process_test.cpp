#include <csignal>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr std::string_view kRun =
    "tournament othello --agent auto:nodes=500,weights=untuned random --seed 1 --json";

/// A fixture for tests that need ludolab in a process of its own.
class Process : public testing::Test {
 protected:
  static int signal_a_run(int signal) {
    Program program(fmt::format("{} --games 1000000000", kRun));
    EXPECT_TRUE(eventually([] { return has_logged(1); }));
    program.signal(signal);
    return program.wait();
  }

  static void expect_resumes_like_an_unbroken_run() {
    const std::size_t games = exported().size() + 10;
    EXPECT_EQ(Program(fmt::format("resume --games {}", games)).wait(), 0);
    const std::vector<json> resumed = exported();
    run(fmt::format("{} --games {}", kRun, games));
    EXPECT_EQ(resumed, exported("--run 2"));
  }

  ScratchFolder folder_;
};

TEST_F(Process, CtrlCKeepsAndReportsTheFinishedGames) {
  EXPECT_EQ(signal_a_run(SIGINT), 130);
  EXPECT_EQ(json::parse(bytes_of("out.txt"))["games"], exported().size());
  expect_resumes_like_an_unbroken_run();
}

TEST_F(Process, AKillLeavesAGoodLog) {
  EXPECT_EQ(signal_a_run(SIGKILL), 128 + SIGKILL);
  expect_resumes_like_an_unbroken_run();
}

TEST_F(Process, AFullDiskLosesNoReportedGame) {
  EXPECT_EQ(Program(fmt::format("{} --games 1000000000", kRun), "ulimit -f 600;").wait(), 1);
  EXPECT_THAT(bytes_of("err.txt"),
              HasSubstr(fmt::format("the log has {} game", exported().size())));
  expect_resumes_like_an_unbroken_run();
}

TEST_F(Process, OutputThatCannotBeWrittenIsAFailure) {
  EXPECT_EQ(Program("games >/dev/full").wait(), 1);
  EXPECT_THAT(bytes_of("err.txt"), HasSubstr("cannot write"));
}

}  // namespace
}  // namespace ludolab::test
