#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json solve_file(const std::string& game, const std::filesystem::path& file,
                const std::string& flags) {
  return run_json(fmt::format("solve {} --file \"{}\" --hash 16 {}", game, file.string(), flags));
}

TEST(Solve, FindsEveryKeyOfTheMagazinesProblems) {
  const std::filesystem::path file = source_path("experiments/problems/magazine.tsv");
  const json othello = solve_file("othello", file, "--all --within 4");
  EXPECT_EQ(column(othello["problems"], "moves"), json({2, 3}));
  EXPECT_EQ(column(othello["problems"], "best"), json::parse(R"([["c1"], ["b7"]])"));
  EXPECT_EQ(othello["agreed"], 2);
  EXPECT_EQ(solve_file("othello", file, "--goal win --within 1")["disagreed"], 0);
  const json xiangqi = solve_file("xiangqi", file, "--all");
  EXPECT_THAT(xiangqi["problems"][0]["best"], testing::UnorderedElementsAre("g7f7", "g7g8"));
  EXPECT_EQ(xiangqi["agreed"], 2);
}

TEST(Solve, FindsTheShortestMates) {
  EXPECT_EQ(solve_file("xiangqi", source_path("tests/data/xiangqi-mates.tsv"), "--all")["agreed"],
            6);
}

TEST(Solve, AgreesWithThePublishedEndgames) {
  const std::filesystem::path file = source_path("../shared/samples/othello/fforum-1-19.obf");
  if (!std::filesystem::exists(file)) {
    GTEST_SKIP() << "../shared is not there";
  }
  EXPECT_EQ(solve_file("othello", file, "--all")["agreed"], 19);
}

TEST(Solve, SaysWhereAFileIsWrong) {
  const ScratchFolder folder;
  // Black plays h1 and then has every disc. Empty cells count for the winner, so the score is +64.
  const std::string position = std::string(6, 'X') + "O-" + std::string(54, 'X') + "-- X";
  write_bytes("set.obf",
              fmt::format("% a heading\n{0}; H1:+64;\r\n{0}; source: me; +62\n\n{0}\n", position));
  EXPECT_EQ(column(solve_file("othello", "set.obf", "")["problems"], "agrees"),
            json({true, false, nullptr}));
  EXPECT_THAT(run("solve othello --file set.obf").out, HasSubstr("the file has the score +62"));
  write_bytes("cooked.csv", "Position,Mate In,Key\n5k3/9/6R2/9/9/9/9/9/9/4K4 w,1,g7f7\n# end");
  EXPECT_THAT(run("solve xiangqi --file cooked.csv --all").out, HasSubstr("doesn't have g7g8"));
  write_bytes("set.obf", fmt::format("{0}\n{0}; A1:+2\n", position));
  EXPECT_THAT(run("solve othello --file set.obf").err, HasSubstr("line 2"));
}

TEST(Solve, OutOfTimeProvesNothing) {
  for (const char* problem : {"othello", "xiangqi --goal win", "halma --threads 2"}) {
    const json result = run_json(fmt::format("solve {} --time 20ms --hash 1", problem));
    EXPECT_EQ(result["proven"], false);
    EXPECT_EQ(result.value("score", json()), nullptr);
    EXPECT_EQ(result["best"], json::array());
  }
  EXPECT_THAT(run("solve othello --time 1ms").out, HasSubstr("not proven"));
  const json none = run_json("solve othello --goal corner --within 2");
  EXPECT_EQ(none["proven"], true);
  EXPECT_EQ(none["moves"], nullptr);
}

}  // namespace
}  // namespace ludolab::test
