#include <filesystem>
#include <map>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/util/sqlite.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class OutputFiles : public testing::Test {
  ScratchFolder folder_;
};

std::string weights_of(const char* spec) {
  const LoadedGame game = load(spec);
  return game.weights_format().text(game.weights("untuned"));
}

TEST_F(OutputFiles, ACommandReplacesOnlyItsOwnKindOfFile) {
  run_json("selfplay othello --agent greedy --games 20 --seed 1");
  const std::string quick = " --agent greedy --test-games 2 --seed 1 --out ";
  const std::vector<std::pair<std::string, std::string>> writers = {
      {"weights", "tune othello --plain" + quick},
      {"weights", "train othello --games 20 --rounds 1" + quick},
      {"weights", "tune othello --method spsa --games 2 --param corners=1,0,2,1" + quick},
      {"book", "book othello --agent greedy --openings 1 --tolerance 1 --seed 1 --out "},
      {"report", "report --run 1 --out "},
      {"picture", "show othello --svg "},
      {"dialogue", fmt::format("tournament othello --games 2 --seed 1 --agent random {} --log ",
                               mock("plain", ",depth=1"))}};
  std::map<std::string, std::string> files = {
      {"xiangqi", weights_of("xiangqi")},
      {"pgn", run("export --format pgn").out},
      {"page", "<!DOCTYPE html><p>Mine</p>"},
      {"list", "f5 d6\n"},
      {"another book", "# ludolab book, version 1\n# xiangqi: level\nh2e2\n"},
      {"log", bytes_of("ludolab.db")}};
  for (const auto& [kind, command] : writers) {
    write_bytes("out", "");
    run_json(command + "out");
    files[kind] = bytes_of("out");
  }
  for (const auto& [kind, command] : writers) {
    for (const auto& [name, bytes] : files) {
      write_bytes("out", bytes);
      const Reply reply = run(command + "out");
      EXPECT_EQ(reply.status, name == kind ? 0 : 2) << command << name << reply.err;
      EXPECT_TRUE(name == kind || bytes_of("out") == bytes) << command << name;
    }
  }
}

TEST_F(OutputFiles, SpsaKeepsTheWeightsThatItReads) {
  write_bytes("w.toml", weights_of("othello"));
  EXPECT_THAT(run("tune othello --method spsa --param corners=1,0,2,1 --agent "
                  "greedy:weights=w.toml --out ./w.toml")
                  .err,
              HasSubstr("the agent's own weights"));
}

TEST_F(OutputFiles, AReplacedFileKeepsItsPermissions) {
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  run_json("show othello --svg board.svg");
  fs::permissions("board.svg", kPrivate);
  run_json("show tab --svg board.svg");
  EXPECT_EQ(fs::status("board.svg").permissions(), kPrivate);
}

TEST_F(OutputFiles, ALinkIsFollowedEvenToAFileThatIsStillToBeMade) {
  fs::create_symlink("board.svg", "link.svg");
  run_json("show othello --svg link.svg");
  EXPECT_TRUE(fs::is_symlink("link.svg") && fs::exists("board.svg"));
}

TEST_F(OutputFiles, ARunThatIsPlayingIsNotResumed) {
  const Program first("selfplay tab --agent greedy --games 100000000 --seed 1");
  ASSERT_TRUE(eventually([] { return has_logged(1); }));
  EXPECT_THAT(run("resume --force").err, HasSubstr("already doing this work"));
}

TEST_F(OutputFiles, ACopiedRunFindsItsWeightsBesideItsLog) {
  const fs::path top = fs::current_path();
  fs::create_directory("p1");
  fs::current_path("p1");
  write_bytes("w.toml", weights_of("othello"));
  run_json("tournament othello --agent greedy:weights=w.toml random --games 2 --seed 1");
  fs::current_path(top);
  fs::copy("p1", "p2", fs::copy_options::recursive);
  write_bytes("p1/w.toml", "format = 'ludolab-weights'\nversion = 1\ngame = 'othello'\n[weights]");
  EXPECT_EQ(run_json("resume --db p2/ludolab.db --games 4")["games"], 4);
}

TEST_F(OutputFiles, AResumedJobWritesBesideItsLog) {
  for (const bool is_absolute : {false, true}) {
    const ScratchFolder folder;
    const fs::path top = fs::current_path();
    fs::create_directories("p1/logs");
    fs::current_path("p1");
    run_json(
        fmt::format("train tab --agent greedy --games 20 --test-games 2 --rounds 1 --seed 1 --db "
                    "logs/a.db --out {}",
                    (is_absolute ? top / "p1/v.toml" : "v.toml").string()));
    fs::remove("v.toml");
    fs::current_path(top);
    fs::copy("p1", "p2", fs::copy_options::recursive);
    run_json("resume --db p2/logs/a.db");
    EXPECT_TRUE(fs::exists("p2/v.toml"));
    fs::create_directory("alone");
    fs::copy("p1/logs/a.db", "alone/a.db");
    run_json("resume --db alone/a.db");
    EXPECT_TRUE(fs::exists("alone/v.toml"));
    EXPECT_FALSE(fs::exists("p1/v.toml"));
  }
}

TEST_F(OutputFiles, TheSameJobDoesNotRunTwiceAtOnce) {
  const std::string command = "train tab --out w.toml --agent greedy --games 1000000 --seed 1";
  const Program first(command);
  ASSERT_TRUE(eventually([] { return has_logged(1); }));
  EXPECT_THAT(run(command).err, HasSubstr("already doing this work"));
  EXPECT_EQ(run_json("runs")["runs"].size(), 1);
}

TEST_F(OutputFiles, ARunFailsWhenItsLogIsDeleted) {
  Program program("selfplay tab --agent greedy --games 100000000 --seed 1");
  ASSERT_TRUE(eventually([] { return has_logged(1); }));
  fs::remove("ludolab.db");
  EXPECT_EQ(program.wait(), 1);
  EXPECT_THAT(bytes_of("err.txt"), HasSubstr("was deleted"));
}

TEST_F(OutputFiles, AnOlderLogLosesItsWriteAheadLog) {
  const auto journal = [](const std::string& setting) {
    sqlite::Database log("ludolab.db", sqlite::Database::Access::kExisting);
    sqlite::Statement mode(log, "PRAGMA journal_mode" + setting);
    mode.step();
    return mode.text(0);
  };
  run_json("selfplay othello --agent random --games 2 --seed 1");
  ASSERT_EQ(journal(" = WAL"), "wal");
  EXPECT_EQ(run_json("resume --games 4")["games"], 4);
  EXPECT_EQ(journal(""), "delete");
}

TEST_F(OutputFiles, ASlowReaderHoldsUpNoRun) {
  run_json("selfplay othello --agent random --games 300 --seed 1");
  LogReader reader("ludolab.db");
  std::int64_t read = 0;
  reader.for_each_game(reader.run(1), [&](const GameRecord& game) {
    EXPECT_EQ(game.slot.index, read);
    if (read++ == 0) {
      run_json("selfplay othello --agent random --games 1 --seed 2");
    }
  });
  EXPECT_EQ(read, 300);
}

}  // namespace
}  // namespace ludolab::test
