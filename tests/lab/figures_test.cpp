#include <filesystem>
#include <regex>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/lab/report/data_table.hpp"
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
       {"", "--only standings.csv --out r.html", "--figures d --only elo.svg",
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
