#include <filesystem>
#include <random>
#include <regex>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/lab/report/data_table.hpp"
#include "ludolab/lab/study/anchored_rating.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/sqlite.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class SavedFigures : public testing::Test {
 protected:
  static json sweep(const std::string& flags) {
    json result = run_json("tournament hex:size=4 --games 60 --seed 1 --gauntlet " + flags);
    // A saved CSV file is not replaced by one with other columns.
    for (const char* const file : {"standings.csv", "cross-table.csv", "agents.csv"}) {
      std::filesystem::remove(file);
    }
    run_json("report --figures .");
    return result;
  }

  /// The first group of each match of `pattern` in a file, as a number.
  static std::vector<double> numbers_in(const std::string& file, const std::string& pattern) {
    const std::string text = bytes_of(file);
    const std::regex expression(pattern);
    std::vector<double> numbers;
    for (std::sregex_iterator match(text.begin(), text.end(), expression);
         match != std::sregex_iterator(); ++match) {
      numbers.push_back(std::stod((*match)[1]));
    }
    return numbers;
  }

  /// Where the second of three numbers lies between the others.
  static double middle_of(const std::vector<double>& three) {
    return (three.at(1) - three.at(0)) / (three.at(2) - three.at(0));
  }

  ScratchFolder folder_;
};

TEST_F(SavedFigures, ACurveHasTheRatingsOnALogAxis) {
  const json standings = sweep("--agent mcts random --sweep playouts=100,1,10")["standings"];
  const std::string file = "elo-by-playouts.svg";
  EXPECT_THAT(bytes_of(file), HasSubstr("playouts (log scale)"));
  EXPECT_NEAR(middle_of(numbers_in(file, "cx='([0-9.]+)'")), 0.5, 0.001);
  EXPECT_NEAR(middle_of(numbers_in(file, "cy='([0-9.]+)'")),
              middle_of({standings[1]["elo"], standings[2]["elo"], standings[0]["elo"]}), 0.01);
}

TEST_F(SavedFigures, TheAxisSuitsTheValues) {
  sweep("--agent mcts:playouts=2 random --sweep time=10s,1min,6min");
  EXPECT_NEAR(middle_of(numbers_in("elo-by-time.svg", "cx='([0-9.]+)'")), 0.5, 0.001);
  sweep("--agent mcts random --sweep playouts=1,11,21");
  EXPECT_THAT(bytes_of("elo-by-playouts.svg"), Not(HasSubstr("log scale")));
  EXPECT_NEAR(middle_of(numbers_in("elo-by-playouts.svg", "cx='([0-9.]+)'")), 0.5, 0.001);
  sweep("--agent alphabeta:depth=1 random --sweep width=2,all");
  EXPECT_THAT(bytes_of("elo-by-width.svg"),
              testing::AllOf(HasSubstr(">all<"), Not(HasSubstr("polyline"))));
}

TEST_F(SavedFigures, EachAgentAndOtherValueHasACurve) {
  sweep("--agent alphabeta mcts random --sweep 1,2:nodes=5,10 --vary size=4,5");
  const std::string by_nodes = bytes_of("elo-by-nodes.svg");
  for (const std::string name :
       {"alphabeta, size=4", "alphabeta, size=5", "mcts, size=4", "mcts, size=5"}) {
    EXPECT_THAT(by_nodes, HasSubstr(">" + name + "<"));
  }
  EXPECT_THAT(bytes_of("elo-by-size.svg"), HasSubstr(">mcts, nodes=10<"));
}

TEST_F(SavedFigures, TheStandingsHaveTheResultsInFull) {
  const json variants =
      sweep("--agent mcts random --sweep playouts=2,20 --vary size=4,5")["variants"];
  const std::vector<std::string> columns = {"game", "run", "size",      "playouts",
                                            "name", "elo", "elo_error", "wins"};
  const std::vector<TableRow> rows = read_table(bytes_of("standings.csv"), columns);
  ASSERT_EQ(rows.size(), 6);
  for (const TableRow& row : rows) {
    const json& variant = variants.at(std::stoi(row.cells[1]) - 1);
    const json& standing =
        variant["standings"].at(row.cells[3].empty() ? 2 : row.cells[3].size() - 1);
    EXPECT_EQ(json(row.cells[0]), variant["game"]);
    EXPECT_EQ(json(row.cells[2]), variant["varied"]["size"]);
    EXPECT_EQ(json(row.cells[4]), standing["name"]);
    EXPECT_DOUBLE_EQ(std::stod(row.cells[5]), standing["elo"]);
    EXPECT_DOUBLE_EQ(std::stod(row.cells[6]), standing["elo_error"]);
    EXPECT_EQ(std::stoi(row.cells[7]), standing["wins"]);
  }
}

TEST_F(SavedFigures, AStudysEstimatesBecomeColumns) {
  const json variants =
      run_json("study hex --vary size=4,5 --games 10 --agent greedy --seed 1")["variants"];
  run_json("report --figures .");
  const std::vector<std::string> columns = {"run", "size", "plies", "plies_low"};
  const TableRow row = read_table(bytes_of("game-statistics.csv"), columns).at(1);
  EXPECT_EQ(std::stoi(row.cells[0]), variants[1]["run"]);
  EXPECT_EQ(row.cells[1], "5");
  EXPECT_DOUBLE_EQ(std::stod(row.cells[2]), variants[1]["length"]);
  EXPECT_DOUBLE_EQ(std::stod(row.cells[3]), variants[1]["intervals"]["length"][0]);
  EXPECT_THAT(bytes_of("game-statistics.md"), HasSubstr("| game | run | size | plies |"));
}

TEST_F(SavedFigures, TextStaysTextInEachFormat) {
  const lab::DataTable table{{"name", "=x"},
                             {{{"=1+1"}, {"-2.5"}}, {{R"(a|b_c%&\<i>)"}, {"@SUM(A1)"}}},
                             {{{"game", "[g]"}, {"run", "1"}}, {{"game", "+g,h"}, {"run", "2"}}}};
  EXPECT_EQ(table.csv(), R"(game,run,name,'=x
[g],1,'=1+1,-2.5
"'+g,h",2,a|b_c%&\<i>,'@SUM(A1)
)");
  EXPECT_THAT(table.markdown(), HasSubstr(R"(| +g,h | 2 | a\|b\_c%\&\\\<i\> | @SUM(A1) |)"));
  EXPECT_THAT(table.latex(), HasSubstr(R"({[}g] & 1 & =1+1 & $-$2.5 \\)"));
  EXPECT_THAT(table.latex(),
              HasSubstr(R"(a\textbar{}b\_c\%\&\textbackslash{}\textless{}i\textgreater{})"));
}

TEST_F(SavedFigures, CrowdedValuesAreEvenlySpaced) {
  sweep("--agent mcts:playouts=5 random --sweep c=0,0.01,10");
  EXPECT_THAT(bytes_of("elo-by-c.svg"), HasSubstr("c (not to scale)"));
  EXPECT_NEAR(middle_of(numbers_in("elo-by-c.svg", "cx='([0-9.]+)'")), 0.5, 0.001);
}

TEST_F(SavedFigures, ManyCurvesHaveBarsAndTooManyAreReported) {
  sweep("--agent mcts random --sweep c=1,2 --sweep playouts=1,2,3,4,5,6");
  EXPECT_THAT(bytes_of("elo-by-playouts.svg"), HasSubstr("fill-opacity"));
  EXPECT_THAT(bytes_of("elo-by-c.svg"), Not(HasSubstr("fill-opacity")));
  run_json(
      "tournament hex:size=4 --agent mcts random --sweep c=1,2 --sweep playouts=1,2,3,4,5 --sweep "
      "nodes=5,6,7,8,9 --gauntlet --games 100 --seed 1");
  EXPECT_THAT(run("report --figures more").err, HasSubstr("'Elo by c' is left out"));
}

TEST_F(SavedFigures, ASweepKeepsItsOrderAndAGauntletItsOneColumn) {
  sweep("--agent mcts random --sweep playouts=1,100,10");
  EXPECT_EQ(numbers_in("standings.md", "mcts:playouts=([0-9]+)"),
            std::vector<double>({1, 100, 10}));
  EXPECT_THAT(bytes_of("cross-table.md"),
              HasSubstr("| against | 4 |\n| --- | --: | --: | --- | --: |"));
}

TEST_F(SavedFigures, ABoundIsMarkedInEachFormat) {
  const std::string command =
      "tournament connect-four --agent alphabeta:depth=4 random --games 6 --seed 1";
  const json winner = run_json(command)["standings"][0];
  ASSERT_EQ(winner["wins"], 6);
  EXPECT_EQ(winner["elo_bound"], "lower");
  run_json("report --figures .");
  const std::vector<std::string> columns = {"elo_bound"};
  const std::vector<TableRow> rows = read_table(bytes_of("standings.csv"), columns);
  EXPECT_EQ(rows.at(0).cells[0], "lower");
  EXPECT_EQ(rows.at(1).cells[0], "");
  EXPECT_THAT(bytes_of("standings.md"), HasSubstr("| ≥+"));
  EXPECT_THAT(bytes_of("standings.tex"), HasSubstr("$\\geq$+"));
  EXPECT_THAT(bytes_of("elo.svg"), HasSubstr("only a bound"));

  EXPECT_THAT(run(command + " --anchor alphabeta:depth=4").out, HasSubstr("≤-"));
  EXPECT_THAT(run(command + " --anchor random=1500").out, HasSubstr("≥1"));
}

// A finite maximum-likelihood rating hardly depends on a small prior, and an infinite one moves
// away as the prior shrinks.
TEST(AnchoredRatings, AreBoundsWhereTheLikelihoodHasNoMaximum) {
  constexpr int kPlayers = 4;
  std::mt19937 random(1);
  std::set<Bound> seen;
  for (int trial = 0; trial < 60; ++trial) {
    Standings standings({"a", "b", "c", "d"});
    for (int number = 0; number < 7; ++number) {
      GameRecord game;
      game.slot = {.index = number, .rotation = number, .players = {0, 1}};
      game.winners = 1U << (random() % 2);
      standings.add(game, {number % kPlayers, (number + 1) % kPlayers}, 1);
    }
    const std::vector<lab::AnchoredRating> ratings = lab::anchored_ratings(standings, {});
    for (int player = 0; player < kPlayers; ++player) {
      const auto elo = [&](double prior) {
        return Ratings(standings.samples(), kPlayers, prior).of(player, Anchor()).elo;
      };
      const double drift = elo(1e-4) - elo(1e-3);
      const Bound bound = ratings[player].bound;
      const Bound side = drift > 0 ? Bound::kLower : Bound::kUpper;
      seen.insert(bound);
      EXPECT_TRUE(bound == Bound::kUndetermined ||
                  bound == (std::abs(drift) < 10 ? Bound::kNone : side))
          << trial << ' ' << player << ' ' << drift;
    }
  }
  EXPECT_EQ(seen.size(), 4);
}

TEST(AnchoredRatings, HaveNoNegativeZero) {
  EXPECT_EQ((lab::AnchoredRating{{-0.2, 48}}).text(), "0 ±48");
}

TEST_F(SavedFigures, LatexSaysEachThingOnce) {
  sweep("--agent mcts:name=αΩ random --sweep playouts=2,20 --vary size=4,5");
  const std::string table = bytes_of("standings.tex");
  EXPECT_THAT(table, HasSubstr(R"(2 & 5 & 20 & $\alpha$$\mathrm{\Omega}$ & )"));
  EXPECT_THAT(table, HasSubstr("game: hex;"));
  EXPECT_THAT(table, Not(testing::ContainsRegex("(size|playouts)=")));
}

TEST_F(SavedFigures, LatexWrapsOnlyATableThatIsTooWide) {
  const auto latex = [](std::size_t columns) {
    const std::vector<lab::DataTable::Entry> row(columns, {"45% (26–66)"});
    return lab::DataTable{std::vector<std::string>(columns, "x"), {row}, {{{"game", "g"}}}}.latex();
  };
  EXPECT_THAT(latex(3), HasSubstr(R"(45\% (26--66))"));
  EXPECT_THAT(latex(7), HasSubstr(R"(45\%\\(26--66))"));
}

TEST_F(SavedFigures, EachGameHasItsWeightsAndEachMapItsScale) {
  run_json("tournament hex --vary game=hex:size=4,ur --agent greedy random --games 4 --seed 1");
  run_json("report --figures .");
  EXPECT_THAT(bytes_of("weights-of-greedy-hex-size-4.svg"), HasSubstr(">greedy in hex:size=4<"));
  EXPECT_THAT(bytes_of("weights-of-greedy-ur.svg"), HasSubstr("log-odds"));
  EXPECT_THAT(bytes_of("occupancy-ur-seat-0.svg"), HasSubstr(">0%<"));
}

TEST_F(SavedFigures, XiangqiPiecesHaveLatinLetters) {
  const std::string picture = run("show xiangqi --svg").out;
  EXPECT_THAT(picture, testing::ContainsRegex(">帥</text><text[^>]*>K<"));
  EXPECT_THAT(picture, testing::ContainsRegex(">馬</text><text[^>]*>N<"));
}

TEST_F(SavedFigures, ReplaceOnlyTheirOwnFiles) {
  run_json("tournament hex:size=4 --agent greedy random --games 2 --seed 1");
  const json first = run_json("report --figures a/b")["figures"];
  EXPECT_EQ(run_json("report --figures a/b")["figures"], first);
  EXPECT_EQ(run_json("report --figures c --only standings.tex")["figures"],
            json({"c/standings.tex"}));

  write_bytes("a/b/standings.csv", "game,run,my_notes\n");
  EXPECT_EQ(run("report --figures a/b").status, 2);
  EXPECT_EQ(bytes_of("a/b/standings.csv"), "game,run,my_notes\n");

  write_bytes("c/game-lengths.svg", "my own drawing");
  const Reply refused = run("report --figures c --out c/r.html");
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(bytes_of("c/game-lengths.svg"), "my own drawing");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator("c"), {}), 2);
  for (const std::string flags :
       {"", "--only standings.csv --out r.html", "--figures d --only elo-by-c.svg",
        "--figures ludolab.db", "--figures d --view 0"}) {
    EXPECT_EQ(run("report " + flags).status, 2) << flags;
  }
}

TEST_F(SavedFigures, EveryKindOfRunReportsBeforeItsEnd) {
  for (const std::string command :
       {"tournament hex --agent mcts random --sweep playouts=2,4 --vary size=4,5 --games 6",
        "tournament hex:size=4 --agent greedy random --sprt 0,5 --games 6",
        "selfplay hex:size=4 --agent random --games 6",
        "study hex --vary size=4,5 --games 6 --agent greedy",
        "train tab --out w.toml --rounds 1 --games 10 --test-games 4 --agent greedy"}) {
    std::filesystem::remove("ludolab.db");
    run_json(command + " --seed 1");
    EXPECT_EQ(run_json("report --out r.html")["finished"], true) << command;
    for (const int games : {3, 1, 0}) {
      sqlite::Database("ludolab.db", sqlite::Database::Access::kCreate)
          .execute(fmt::format("DELETE FROM games WHERE game_index >= {}", games));
      EXPECT_EQ(run_json("report --out r.html")["finished"], false) << command;
      EXPECT_THAT(bytes_of("r.html"), HasSubstr("This run is unfinished"));
      EXPECT_THAT(bytes_of("r.html"), Not(testing::ContainsRegex("[^a-z](nan|inf)[^a-z]")))
          << command << games;
    }
  }
}

}  // namespace
}  // namespace ludolab::test
