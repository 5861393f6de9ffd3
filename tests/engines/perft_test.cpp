#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string faulty_perft(std::string_view fault) {
  return fmt::format(
      "perft othello 4 --agent \"ugi:cmd=python3 {} {} 'f5 d6' {} engine othello --protocol ugi\"",
      source_path("tests/engines/faulty_perft.py").string(), fault, LUDOLAB_PROGRAM);
}

TEST(EnginePerft, DescendsToTheFaultAndNamesItsMoves) {
  const json shown = run_json("show othello --moves \"f5 d6\"");
  const json first = json::array({shown["legal"][0]});
  const json none = json::array();
  for (const auto& [fault, missing, extra] : {std::tuple("missing", first, none),
                                              {"extra", none, json::array({"z9"})},
                                              {"twice", none, first}}) {
    const json result = run_json(faulty_perft(fault));
    EXPECT_EQ(result["agrees"], false) << fault;
    EXPECT_EQ(result["position"], shown["position"]) << fault;
    EXPECT_EQ(result["moves"], json::array({"f5", "d6"})) << fault;
    EXPECT_EQ(result["missing"], missing) << fault;
    EXPECT_EQ(result["extra"], extra) << fault;
  }
}

TEST(EnginePerft, RejectedPseudoLegalMovesAreNoFault) {
  EXPECT_EQ(run_json(faulty_perft("pseudo-legal"))["agrees"], true);
}

TEST(EnginePerft, AWrongCountWithTheRightMovesIsAFault) {
  EXPECT_THAT(run(faulty_perft("unmake")).out,
              HasSubstr("It has the right moves, but its perft 2"));
}

TEST(EnginePerft, FairyStockfishAgreesInEachProtocol) {
  for (const char* protocol : {"uci", "ucci", "xboard"}) {
    const json result =
        run_json(fmt::format("perft xiangqi 3 --agent {}:cmd=fairy-stockfish", protocol));
    EXPECT_EQ(result["agrees"], true) << protocol;
    EXPECT_EQ(result["nodes"], 79666);
  }
}

TEST(EnginePerft, SjaakListsABlockOfTwoChecksTwice) {
  const json result = run_json(
      "perft xiangqi 12 --agent xboard:cmd=sjaakii --position "
      "\"2bak1b2/4a4/9/p1p3P1p/9/2B6/1r1R4P/9/c2N1K3/6B2 w\"");
  EXPECT_EQ(result["depth"], 3);
  EXPECT_EQ(result["moves"], json::array({"d1b0", "b3b1"}));
  EXPECT_EQ(result["missing"], json::array());
  EXPECT_EQ(result["extra"], json::array({"b0d1", "d3d1"}));
}

TEST(EnginePerft, AFileOfPositionsIsComparedUpToTheFirstFault) {
  const ScratchFolder folder;
  write_bytes("perft.epd",
              "4kab2/9/9/9/6b2/2p6/1p7/9/5K3/6B2 w - - 0 1 ;D1 3 ;D2 39\n"
              "3a1abn1/4k4/4b4/p1p1p1pCp/2P6/9/P3PNP1P/B8/9/cr2KABNR w - - 0 1 ;D1 2\n"
              "3a5/4k4/b7b/9/9/9/9/5K3/7n1/9 w - - 0 1 ;D1 1\n");
  const json result = run_json("perft xiangqi 2 --file perft.epd --agent xboard:cmd=sjaakii");
  EXPECT_EQ(result["positions"], 2);
  EXPECT_EQ(result["extra"], json::array({"a2c0"}));
}

TEST(EnginePerft, ChanceAndManySeatsAgreeOverUgi) {
  for (const char* game : {"tab", "chinese-checkers:players=3", "connect-four"}) {
    EXPECT_EQ(run_json(fmt::format("perft {0} 3 --agent \"ugi:cmd={1} engine {0} --protocol ugi\"",
                                   game, LUDOLAB_PROGRAM))["agrees"],
              true)
        << game;
  }
}

TEST(EnginePerft, AnAgentWithoutOneIsRefused) {
  EXPECT_THAT(run("perft xiangqi 2 --agent xboard:cmd=hoixiangqi").err,
              HasSubstr("lists no moves"));
  EXPECT_THAT(run("perft xiangqi 2 --agent auto").err, HasSubstr("own move generator"));
}

}  // namespace
}  // namespace ludolab::test
