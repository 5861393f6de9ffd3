#include <cstdlib>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/lab/report/cell_maps.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;

TEST(Report, WorksInABrowser) {
  const ScratchFolder folder;
  const auto report = [](const std::string& name, const std::string& command) {
    run_json(command + " --seed 1 --db " + name + ".db");
    return run_json(fmt::format("report --db {0}.db --out {0}.html", name))["kind"];
  };
  EXPECT_EQ(report("tournament",
                   "tournament othello --agent "
                   "\"alphabeta:depth=2,name=</script><script>window.hacked=1</script>\" "
                   "\"greedy:name='><img src=x onerror=hacked=1>\" --sprt 0,100 --games 20"),
            "tournament");
  write_bytes("games.jsonl", run("export --db tournament.db").out);
  EXPECT_EQ(
      report(
          "training",
          "train entropy:size=5 --out w.toml --rounds 2 --games 40 --test-games 20 --agent greedy"),
      "training");
  EXPECT_EQ(
      report(
          "study",
          fmt::format("study \"{}\" --vary jump=short,free --games 4 --agent greedy --rival random",
                      source_path("experiments/rules/honeycomb.toml").string())),
      "study");
  EXPECT_EQ(report("sweep",
                   "tournament hex --vary size=4,5 --agent \"mcts:name=é#%<&\" random --sweep "
                   "playouts=2,20 --games 6"),
            "tournament");
  for (const std::string name : {"tournament", "training", "study", "sweep"}) {
    run_json(fmt::format("report --db {0}.db --figures {0}", name));
  }
  EXPECT_EQ(report("pig", "selfplay pig:goal=20 --agent random --games 3"), "selfplay");
  run_json("tournament othello --agent random greedy --games 4 --seed 1");
  write_bytes("blunders.json", run("annotate --agent greedy --threshold 0.05 --json").out);
  run_json("report --out annotated.html");
  EXPECT_EQ(std::system(fmt::format("/usr/bin/python3 '{}'",
                                    source_path("tests/lab/check_pages.py").string())
                            .c_str()),
            0);
}

TEST(Report, DoesNotGrowWithTheRun) {
  const ScratchFolder folder;
  std::vector<std::size_t> sizes;
  for (const int games : {200, 4000}) {
    run_json(fmt::format(
        "tournament halma:size=5,pieces=3,limit=8 --agent random random --games {} --seed 1",
        games));
    run_json("report --out r.html --view 7");
    sizes.push_back(bytes_of("r.html").size());
  }
  EXPECT_LT(sizes[1], 1.1 * static_cast<double>(sizes[0]));
  EXPECT_THAT(bytes_of("r.html"), testing::ContainsRegex("optgroup[^>]*><option>Game 7:"));
  EXPECT_EQ(run("report --out r.html --view 4000").status, 2);
  EXPECT_EQ(run("report --out ludolab.db").status, 2);
}

TEST(Report, MapsWhatTheWeightsSayOfEachCell) {
  const ScratchFolder folder;
  run_json("selfplay othello --agent random --games 100 --seed 1");
  LogReader log("ludolab.db");
  const lab::RunSummary summary(registry(), log, log.run({}));
  std::vector<double> weights(summary.game.features->declared().size());
  weights[summary.game.weights_format().index_of("corners")] = 2;
  const lab::CellMaps maps(summary);
  const lab::CellMap piece_values = maps.piece_values({.values = weights});
  for (int cell = 0; cell < 64; ++cell) {
    EXPECT_NEAR(*piece_values[cell], cell == 0 || cell == 7 || cell == 56 || cell == 63 ? 2 : 0,
                0.2)
        << cell;
  }
  EXPECT_NEAR(*maps.occupancy(0)[27] + *maps.occupancy(1)[27], 1, 1e-9);
}

TEST(Pictures, HaveThePiecesOfEachGamesStart) {
  const std::map<std::string, int> pieces = {{"tab", 18},      {"othello", 4}, {"halma", 38},
                                             {"baraonda", 60}, {"salta", 30},  {"chelma", 8},
                                             {"xiangqi", 32},  {"entropy", 0}};
  for (const auto& [name, count] : pieces) {
    const std::string svg = run("show " + name + " --svg").out;
    int drawn = 0;
    for (std::size_t at = 0; (at = svg.find("<circle r='16'", at + 1)) != std::string::npos;) {
      ++drawn;
    }
    EXPECT_EQ(drawn, count) << name;
    EXPECT_TRUE(svg.starts_with("<svg xmlns=")) << name;
  }
}

TEST(Pictures, PutAPieceWhereItsMoveSays) {
  for (const auto& [name, move, cell] :
       std::vector<std::array<std::string, 3>>{{"othello", "f5", "f5"},
                                               {"xiangqi", "h2e2", "e2"},
                                               {"chinese-checkers", "m3-k5", "k5"},
                                               {"salta", "c3-d4", "d4"},
                                               {"tab", "1 i1-i2", "i2"}}) {
    const LoadedGame game = load(name);
    std::vector<std::string> held;
    for (const Token& token : game.rules->tokens(line_of(game, "", move).state())) {
      held.push_back(token.seat == 0 ? game.rules->scenery().cells[token.cell].name : "");
    }
    EXPECT_THAT(held, testing::Contains(cell)) << name;
  }
}

}  // namespace
}  // namespace ludolab::test
