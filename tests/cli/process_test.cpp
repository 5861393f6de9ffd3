#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

/// The real program, for what needs a process of its own.
class Program : public testing::Test {
 protected:
  /// Starts an endless run, signals it once games are in the log, and returns its wait status.
  static int signal_a_run(int signal) {
    std::FILE* const output = popen(
        "echo $$; exec '" LUDOLAB_PROGRAM
        "' selfplay othello --agent auto:nodes=500 --games 1000000000 --json 2>&1 >result.json",
        "r");
    std::string line(200, '\0');
    const auto read_line = [&] { return std::fgets(line.data(), 200, output) != nullptr; };
    const int process = read_line() ? std::stoi(line) : 0;
    const bool started = read_line();
    while (started && run_json("runs")["runs"][0]["games"] == 0) {
    }
    EXPECT_TRUE(started && kill(process, signal) == 0);
    while (read_line()) {
    }
    return pclose(output);
  }

  static void expect_whole_games_in_order() {
    int index = 0;
    for (const nlohmann::json& game : exported()) {
      EXPECT_EQ(game["index"], index++);
      EXPECT_THAT(game["reason"].get<std::string>(), testing::EndsWith("discs"));
    }
    EXPECT_GT(index, 0);
  }

  ScratchFolder folder_;
};

TEST_F(Program, CtrlCKeepsAndReportsTheFinishedGames) {
  const int status = signal_a_run(SIGINT);
  EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) == 130) << status;
  expect_whole_games_in_order();
  EXPECT_EQ(nlohmann::json::parse(bytes_of("result.json"))["games"], exported().size());
}

TEST_F(Program, AKillLeavesAGoodLog) {
  EXPECT_TRUE(WIFSIGNALED(signal_a_run(SIGKILL)));
  expect_whole_games_in_order();
}

TEST_F(Program, OutputThatCannotBeWrittenIsAFailure) {
  const int status = std::system("'" LUDOLAB_PROGRAM "' games >/dev/full 2>error.txt");
  EXPECT_EQ(WEXITSTATUS(status), 1);
  EXPECT_THAT(bytes_of("error.txt"), testing::HasSubstr("cannot write"));
}

}  // namespace
}  // namespace ludolab::test
