#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/sqlite.hpp"
#include "ludolab/workflows/resume.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Sweeps : public testing::Test {
 protected:
  static json names(const std::string& flags) {
    return column(run_json("tournament hex:size=4 --games 1 --seed 1 " + flags)["standings"],
                  "name");
  }

  /// Each game's moves, for the runs from 1 to `runs`.
  static json moves(const std::string& log, int runs) {
    json all = json::array();
    for (int id = 1; id <= runs; ++id) {
      all.push_back(column(exported(fmt::format("--db {} --run {}", log, id)), "moves"));
    }
    return all;
  }

  /// Runs a workflow, and stops it as its `count`th run begins to play.
  template <class Work>
  static void stop_at_run(int count, const Work& work) {
    std::stop_source stop;
    work(Runtime{.registry = registry(),
                 .progress =
                     [&](const ProgressEvent& event) {
                       if (event.kind == ProgressEvent::Kind::kStarted && --count == 0) {
                         stop.request_stop();
                       }
                     },
                 .stop = stop.get_token()});
  }

  ScratchFolder folder_;
};

TEST_F(Sweeps, SeveralOptionsMakeAGrid) {
  EXPECT_EQ(names("--agent alphabeta:name=ab random --sweep depth=1,2 --sweep hash=0,1"),
            json({"ab:depth=1,hash=0", "ab:depth=1,hash=1", "ab:depth=2,hash=0",
                  "ab:depth=2,hash=1", "random"}));
}

TEST_F(Sweeps, ChooseAgentsByPlaceNameKindOrAll) {
  const std::string agents = "--agent alphabeta:depth=1 mcts:nodes=5,name=m --sweep ";
  for (const std::string second : {"2", "m", "mcts"}) {
    EXPECT_EQ(names(agents + second + ":nodes=10,20"),
              json({"alphabeta:depth=1", "m:nodes=10", "m:nodes=20"}));
  }
  for (const std::string both : {"all", "1,2", "m,alphabeta"}) {
    EXPECT_EQ(names(agents + both + ":nodes=10"),
              json({"alphabeta:depth=1,nodes=10", "m:nodes=10"}));
  }
}

TEST_F(Sweeps, InAGauntletMeetOnlyTheOthers) {
  const json result = run_json(
      "tournament hex:size=4 --agent alphabeta mcts random --sweep 1,2:nodes=10,20 --gauntlet "
      "--games 8 --seed 1");
  EXPECT_EQ(column(result["standings"], "games"), json({2, 2, 2, 2, 8}));
  EXPECT_EQ(result["standings"][3]["swept"], json({{"nodes", "20"}}));
}

TEST_F(Sweeps, WrongOnesAreRefusedBeforeTheLogIsMade) {
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"--sweep 3:depth=1,2", "no agent '3'"},
           {"--sweep depth=1,2 --sweep all:DEPTH=3", "twice"},
           {"--sweep all:depth=1,2", "depth"},
           {"--sweep depth", "not of the form"},
           {"--sweep depth=1,2,3,4,5 --sweep hash=1,2,3,4,5 --sweep nodes=1,2,3,4,5",
            "limit of 100"},
           {"--sweep size=4,5", "use --vary size=4,5"},
           {"--agent mcts --vary playouts=4,5", "use --sweep mcts:playouts=4,5"},
           {"--agent mcts --sweep playouts=4,5", "use --sweep mcts:playouts=4,5"},
           {"--vary size=4,99", "with size=99"},
           {"--vary size=4,4", "twice"},
           {"--vary game=hex,tab", "with game=tab"}}) {
    const Reply reply = run("tournament hex --agent alphabeta random --seed 1 " + flags);
    EXPECT_EQ(reply.status, 2) << flags;
    EXPECT_THAT(reply.err, HasSubstr(message));
  }
  EXPECT_FALSE(std::filesystem::exists(kDefaultLog));
}

TEST_F(Sweeps, EachVariantIsTheTournamentOfItsGame) {
  const std::string flags = " --agent mcts:playouts=20 random --games 6 --seed 3";
  const json variants = run_json("tournament hex --vary size=4,5" + flags)["variants"];
  EXPECT_EQ(column(variants, "run"), json({1, 2}));
  for (const int size : {4, 5}) {
    const json alone = run_json(fmt::format("tournament hex:size={} --db alone.db{}", size, flags));
    EXPECT_EQ(variants[size - 4]["game"], alone["game"]);
    EXPECT_EQ(variants[size - 4]["cross_table"], alone["cross_table"]);
  }
  EXPECT_EQ(moves(kDefaultLog, 2), moves("alone.db", 2));

  // The same command is a new tournament, with a report of its own.
  run_json("tournament hex --vary size=4,5" + flags);
  EXPECT_EQ(run_json("report --out r.html --run 1")["runs"], json({1, 2}));
  EXPECT_EQ(run_json("report --out r.html")["runs"], json({3, 4}));
}

TEST_F(Sweeps, AVariedGamesOwnOptionsOverrideTheCommonOnes) {
  const json result = run_json(
      "tournament hex:size=5 --vary game=hex:size=4,gomoku --agent random greedy --games 2 --seed "
      "1");
  EXPECT_EQ(column(result["variants"], "game"), json({"hex:size=4", "gomoku:size=5"}));
}

TEST_F(Sweeps, StoppedVariantsResumeAndExtend) {
  MatchConfig config{.game = "hex",
                     .agents = {"mcts:playouts=20", "random"},
                     .games = 6,
                     .vary = {"size=4,5,6"},
                     .seed = 1,
                     .threads = 1};
  stop_at_run(
      2, [&](const Runtime& runtime) { EXPECT_TRUE(run_tournament(config, runtime).stopped); });
  EXPECT_EQ(run_json("report --out r.html")["finished"], false);
  EXPECT_THAT(bytes_of("r.html"), HasSubstr("of its 18 games"));
  EXPECT_EQ(column(run_json("resume --run 1")["variants"], "games"), json({6, 6, 6}));
  EXPECT_EQ(run_json("report --out r.html")["finished"], true);
  EXPECT_THAT(bytes_of("r.html"), testing::Not(HasSubstr("is unfinished")));

  stop_at_run(1, [](const Runtime& runtime) {
    EXPECT_TRUE(std::get<MatchResult>(resume({.games = 10}, runtime)).stopped);
  });
  run_json("resume");
  config.games = 10;
  config.log = "unbroken.db";
  run_tournament(config, {registry()});
  EXPECT_EQ(moves(kDefaultLog, 3), moves("unbroken.db", 3));
}

TEST_F(Sweeps, VariantsWithUnlikeWeightsGetAWarning) {
  const std::string command =
      "tournament connect-four --vary columns=6,7 --games 2 --seed 1 --agent ";
  EXPECT_THAT(run(command + "greedy random").err, HasSubstr("compare only the rules"));
  EXPECT_THAT(run("resume --games 4").err, HasSubstr("has other weights"));
  run_json("report --out r.html");
  EXPECT_THAT(bytes_of("r.html"), HasSubstr("has other weights"));
  EXPECT_THAT(run(command + "greedy:weights=untuned random").err,
              testing::Not(HasSubstr("warning")));
}

TEST_F(Sweeps, VariantsWithUnlikePresetsGetAWarning) {
  const std::string flags =
      " halma:size=6,pieces=6 --vary jump=short,free --games 2 --seed 1 --agent "
      "alphabeta:depth=1,weights=untuned";
  const Reply study = run("study" + flags + " --json");
  EXPECT_THAT(study.err, HasSubstr("plays with model=race,width=8"));
  EXPECT_THAT(json::parse(study.out)["findings"].back().dump(), HasSubstr("model=race,width=8"));
  EXPECT_THAT(run("tournament" + flags + " random").err, HasSubstr("model=race,width=8"));
  EXPECT_THAT(run("study" + flags + ",model=race,width=8").err, testing::Not(HasSubstr("warning")));
}

TEST_F(Sweeps, TheTerminalGetsOneTableOfAllVariantsAndANarrowCrossTable) {
  const Reply reply =
      run("tournament hex --vary size=4,5 --agent mcts random --sweep playouts=1,2,3 --gauntlet "
          "--games 6 --seed 1");
  EXPECT_THAT(reply.out, testing::ContainsRegex("against +4\n"));
  EXPECT_THAT(reply.out, testing::ContainsRegex("All variants\nvariant[^\n]*\n(size=4 [^\n]*\n){4}"
                                                "(size=5 [^\n]*\n){4}$"));
}

TEST_F(Sweeps, StandingsExportWithEveryValue) {
  run_json(
      "tournament hex --vary size=4,5 --agent alphabeta:depth=1 random --sweep time=2s --sweep "
      "nodes=10000 --games 2 --seed 1");
  EXPECT_THAT(
      run("export --format standings").out,
      testing::MatchesRegex("name,games,[a-z_,]*,weights,spec,elo_bound,game,run,size,time,nodes\n"
                            "[^\n]*,hex:size=4,1,4,2,10000\n"
                            "random[^\n]*,hex:size=4,1,4,,\n"
                            "[^\n]*,hex:size=5,2,5,2,10000\n"
                            "random[^\n]*,hex:size=5,2,5,,\n"));
  EXPECT_THAT(run("export --format standings --run 2").out, testing::Not(HasSubstr("size=4")));
}

TEST_F(Sweeps, ThoseOfAnEarlierReleaseResumeExportAndPlot) {
  sqlite::Database(kDefaultLog, sqlite::Database::Access::kCreate)
      .execute(bytes_of(source_path("tests/data/log-v3-sweep.sql")));
  EXPECT_EQ(run_json("resume --force --games 12")["games"], 12);
  EXPECT_THAT(
      run("export --format standings").out,
      testing::MatchesRegex("name,[^\n]*,playouts\n[^\n]*,10\n[^\n]*,100\nrandom[^\n]*,\n"));
  run_json("report --figures .");
  EXPECT_THAT(bytes_of("elo-by-playouts.svg"), HasSubstr(">mcts<"));
}

}  // namespace
}  // namespace ludolab::test
