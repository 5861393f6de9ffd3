#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;

struct Peer {
  std::string name;
  std::string game;
  std::string agent;
  std::string book;
};

/// Plays against Debian's engines and docs/examples/ugi_engine.py.
class PeerEngine : public testing::TestWithParam<Peer> {
  ScratchFolder folder_;
};

TEST_P(PeerEngine, BeatsRandomPlayWithoutAForfeit) {
  const Peer& peer = GetParam();
  write_bytes("book.txt", peer.book);
  const json result = run_json(
      fmt::format("tournament {} --agent \"{}\" random --games 2 --seed 1 --margin 1min {}",
                  peer.game, peer.agent, peer.book.empty() ? "" : "--book book.txt"));
  EXPECT_EQ(result["standings"][0]["forfeits"], 0) << json(exported());
  EXPECT_GE(result["standings"][0]["score"], 0.75);
}

constexpr const char* kSetUp = "rnbakabr1/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w";

INSTANTIATE_TEST_SUITE_P(
    , PeerEngine,
    testing::ValuesIn(std::vector<Peer>{
        {"FairyUci", "xiangqi", "uci:cmd=fairy-stockfish,depth=4,option.Hash=4", ""},
        {"FairyUciClock", "xiangqi", "uci:cmd=fairy-stockfish,tc=2+0.1,nodes=2000", kSetUp},
        {"FairyUcci", "xiangqi", "ucci:cmd=fairy-stockfish,depth=4", kSetUp},
        {"FairyXboard", "xiangqi", "xboard:cmd=fairy-stockfish,depth=4", ""},
        {"Sjaak", "xiangqi", "xboard:cmd=sjaakii,depth=4", kSetUp},
        {"SjaakUci", "xiangqi", "uci:cmd=sjaakii,depth=4", kSetUp},
        {"SjaakUcci", "xiangqi", "ucci:cmd=sjaakii,depth=4", kSetUp},
        {"Hoi", "xiangqi", "xboard:cmd=hoixiangqi,depth=3", kSetUp},
        {"MaxQi", "xiangqi", "xboard:cmd=maxqi,depth=4", ""},
        {"GRhino", "othello", "gtp:cmd=gtp-rhino -l 2 -b 0", ""}}),
    [](const auto& test) { return test.param.name; });

TEST(PeerEngines, OneWithoutSetboardIsRefusedPositions) {
  const ScratchFolder folder;
  write_bytes("book.txt", kSetUp);
  EXPECT_THAT(
      run("tournament xiangqi --agent xboard:cmd=maxqi random --book book.txt --seed 1").err,
      testing::HasSubstr("cannot set up a position"));
}

TEST(PeerEngines, ALimitThatCannotBeSentIsRefused) {
  const ScratchFolder folder;
  EXPECT_THAT(run("tournament othello --agent gtp:cmd=gtp-rhino,depth=3 random --seed 1").err,
              testing::HasSubstr("cannot be told a limit of depth"));
}

TEST(PeerEngines, AnXboardEngineWithoutPingIsNotHeldToItsLastGame) {
  const ScratchFolder folder;
  write_bytes("old.sh", "'" LUDOLAB_PROGRAM
                        "' engine xiangqi --protocol xboard --seed 1 | sed -u s/ping=1//");
  const json result = run_json(
      "tournament xiangqi --agent \"xboard:cmd=sh old.sh,depth=3\" random --games 4 --threads 1 "
      "--seed 1");
  EXPECT_EQ(result["standings"][0]["wins"], 4);
}

TEST(PeerEngines, AChessEngineIsRefused) {
  const ScratchFolder folder;
  EXPECT_THAT(run("tournament xiangqi --agent uci:cmd=fairy-stockfish,option.UCI_Variant=chess "
                  "random --games 2 --seed 1")
                  .err,
              testing::HasSubstr("does not play Xiangqi"));
}

TEST(PeerEngines, TheExamplePlaysAnyGame) {
  const ScratchFolder folder;
  for (const char* game : {"tab:columns=7", "chinese-checkers:players=3,limit=5", "othello"}) {
    const json result = run_json(
        fmt::format("tournament {} --agent \"ugi:cmd=python3 '{}',depth=1,option.Seed=7\" random "
                    "--games 2 --seed 1",
                    game, source_path("docs/examples/ugi_engine.py").string()));
    EXPECT_EQ(result["standings"][0]["forfeits"], 0) << game;
  }
}

}  // namespace
}  // namespace ludolab::test
