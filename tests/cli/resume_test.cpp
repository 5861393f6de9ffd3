#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/sqlite.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Resume : public testing::Test {
 protected:
  static void expect_refusal(const std::string& words) {
    const Reply reply = run("resume --games 4");
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.err, HasSubstr(words));
    EXPECT_EQ(exported().size(), 2);
    EXPECT_EQ(run_json("resume --games 4 --force")["games"], 4);
    EXPECT_THAT(run("runs --run 1").out, HasSubstr(words));
  }

  ScratchFolder folder_;
};

TEST_F(Resume, ExtendsWithTheGamesOfAnUnbrokenRun) {
  write_bytes("book.txt", "1\n4\n2 6\n");
  const std::string command =
      "tournament tab:columns=7 --agent mcts:playouts=5 greedy random --gauntlet --seed 1 "
      "--book book.txt --shuffle-book --max-plies 200 --anchor greedy=1000";
  const json unbroken = run_json(command + " --games 20");
  run_json(command + " --games 8");
  std::filesystem::remove("book.txt");
  const json resumed = run_json("resume --games 20 --threads 3");
  EXPECT_EQ(exported("--run 2"), exported("--run 1"));
  EXPECT_EQ(column(resumed["standings"], "elo"), column(unbroken["standings"], "elo"));
}

TEST_F(Resume, GoesOnWithAnSprt) {
  const std::string command = "tournament othello --agent greedy random --sprt 0,50 --seed 1";
  const json unbroken = run_json(command);
  EXPECT_EQ(run_json(command + " --games 6")["sprt"]["verdict"], "undecided");
  EXPECT_EQ(run_json("resume --games 1000")["sprt"], unbroken["sprt"]);
  EXPECT_EQ(run_json("resume --games 2000")["games"], unbroken["games"]);
}

TEST_F(Resume, RefusesChangedWeights) {
  const std::string heading = "format = 'ludolab-weights'\nversion = 1\ngame = 'othello'\n";
  write_bytes("w.toml", heading + "[weights]\ncorners = 1.0");
  run_json("tournament othello --agent greedy:weights=w.toml,name=g random --games 2 --seed 1");
  write_bytes("w.toml", heading + "[weights]\ncorners = 2.0");
  expect_refusal("the weights of 'g' have changed");
}

TEST_F(Resume, RefusesAChangedEngine) {
  const std::string script = bytes_of(source_path("docs/examples/ugi_engine.py"));
  write_bytes("engine.py", script);
  run_json(
      "tournament othello --agent \"ugi:cmd=python3 engine.py,depth=1\" random --games 2 --seed 1");
  write_bytes("engine.py", script + "# stronger\n");
  expect_refusal("'engine.py' differs");
}

TEST_F(Resume, RefusesAnotherLudolab) {
  run_json("selfplay othello --agent random --games 2 --seed 1");
  sqlite::Database("ludolab.db", sqlite::Database::Access::kExisting)
      .execute("UPDATE runs SET version = '0.0.1'");
  expect_refusal("from version 0.0.1");
}

}  // namespace
}  // namespace ludolab::test
