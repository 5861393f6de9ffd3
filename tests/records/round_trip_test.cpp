#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;

/// Returns the fields of a log's latest run that every format keeps, and those in `more`.
json kept_of(const std::string& log, std::vector<std::string> more) {
  more.insert(more.end(), {"moves", "start_position", "final_position"});
  json games = json::array();
  for (const json& game : exported("--db " + log)) {
    json& kept = games.emplace_back();
    for (const std::string& key : more) {
      kept[key] = game[key];
    }
  }
  return games;
}

void expect_round_trip(const std::string& game, const std::string& format,
                       const std::vector<std::string>& keys) {
  SCOPED_TRACE(format);
  write_bytes("games", run("export --format " + format).out);
  std::filesystem::remove("copy.db");
  const json result = run_json(fmt::format("import \"{}\" games --db copy.db", game));
  EXPECT_EQ(result["errors"], json::array());
  EXPECT_EQ(kept_of("copy.db", keys), kept_of("ludolab.db", keys));
}

class EveryRecord : public testing::TestWithParam<std::string> {};

TEST_P(EveryRecord, ComesBackFromEachFormat) {
  const ScratchFolder folder;
  run_json(fmt::format(
      R"(tournament "{}" --games 2 --max-plies 150 --seed 1 --agent "random:name='=1+\"]a\\\\\\,é" greedy:name==SUM(A1))",
      GetParam()));
  for (const char* format : {"jsonl", "csv", "pgn"}) {
    expect_round_trip(GetParam(), format, {"agents", "winners", "reason", "opening_plies"});
  }
  expect_round_trip(GetParam(), "transcript", {});
  EXPECT_THAT(run("export --format csv").out, testing::HasSubstr(",'=SUM(A1),"));
}

INSTANTIATE_TEST_SUITE_P(Games, EveryRecord,
                         testing::Values("tab", "tab:pool=true", "othello",
                                         "halma:players=4,size=8,pieces=6", "chelma", "xiangqi",
                                         "entropy:size=5", "pig", "carcassonne-finale",
                                         "high-voltage:players=3",
                                         source_path("experiments/rules/honeycomb.toml").string()),
                         kNameBySpec);

TEST(RoundTrips, KeepOthelloInItsOwnFormats) {
  const ScratchFolder folder;
  run_json(R"(tournament othello --agent "random:name=Zoé [1]" greedy --games 60 --seed 1)");
  write_bytes("wthor.jou", run("export --format wthor-players").out);
  for (const char* format : {"ggf", "sgf", "wthor"}) {
    expect_round_trip("othello", format, {"agents", "winners"});
  }
  write_bytes("book.txt",
              run_json("show othello --moves \"f5 d6 c3\"")["position"].get<std::string>());
  run_json(
      "tournament othello --agent random greedy --games 2 --book book.txt --max-plies 20 --seed 1");
  for (const char* format : {"ggf", "sgf", "pgn", "csv"}) {
    expect_round_trip("othello", format, {"agents", "winners"});
  }
  expect_round_trip("othello", "transcript", {});
  EXPECT_THAT(run("export --format wthor").err, testing::HasSubstr("WTHOR cannot hold"));
  write_bytes("opening.txt", "f5 d6\n");
  run_json("import othello opening.txt");
  EXPECT_THAT(run("export --format wthor").err, testing::HasSubstr("1 game without one"));
}

TEST(RoundTrips, KeepAnOthelloGameThatStopsAroundAPass) {
  const ScratchFolder folder;
  const std::string before = "d3 c3 b3 b2 f5 a3 a1 c1";
  const std::string stuck =
      run_json(fmt::format("show othello --moves \"{}\"", before))["position"];
  write_bytes("cut.txt",
              fmt::format("{0}\n{0} pass\n{0} pass e3\n{1} moves pass\n", before, stuck));
  run_json("import othello cut.txt");
  EXPECT_EQ(run("export --format transcript").out,
            fmt::format("{0}\n{0}PA\n{0}e3\n{1} moves PA\n", "d3c3b3b2f5a3a1c1", stuck));
  for (const char* format : {"transcript", "ggf", "sgf", "pgn", "csv", "jsonl"}) {
    expect_round_trip("othello", format, {});
  }
}

TEST(RoundTrips, KeepXiangqiInEachNotation) {
  const ScratchFolder folder;
  // These positions stack soldiers on a file, which each notation must disambiguate.
  write_bytes(
      "book.txt",
      "h2e2\n3k5/9/4P4/4P4/4P4/p1p6/p1p6/2p6/9/5K3 w\n3k5/6P2/6P2/6P2/6P2/4p4/4p4/9/9/5K3 b\n");
  run_json(
      "tournament xiangqi --agent random random --games 36 --max-plies 100 --book book.txt --seed "
      "1");
  for (const char* format :
       {"wxf", "pgn --notation wxf", "pgn --notation chinese", "pgn --notation algebraic"}) {
    expect_round_trip("xiangqi", format, {"agents", "winners"});
  }
}

TEST(RoundTrips, KeepTheSearchInJsonLines) {
  const ScratchFolder folder;
  run_json("selfplay tab --agent auto:nodes=30 --games 2 --seed 1");
  const std::string lines = run("export --with-search").out;
  write_bytes("games.jsonl", lines);
  run_json("import tab games.jsonl");
  EXPECT_EQ(run("export --with-search").out, lines);
}

}  // namespace
}  // namespace ludolab::test
