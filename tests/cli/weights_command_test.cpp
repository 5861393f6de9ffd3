#include <filesystem>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

class ReadableWeights : public testing::Test {
 protected:
  static void expect_refusal(const std::string& command, const std::string& words) {
    const Reply reply = run(command);
    EXPECT_EQ(reply.status, 2) << command;
    EXPECT_THAT(reply.err, HasSubstr(words));
  }

  static void log_othello() {
    run_json("selfplay othello --agent greedy:weights=untuned --games 200 --explore 0.1 --seed 1");
  }

  static void log_ur() {
    run_json(
        "selfplay ur --agent auto:nodes=60,weights=untuned --explore 0.05 --games 200 --seed 1");
  }

  ScratchFolder folder_;
};

TEST_F(ReadableWeights, PhasesAreLabelledWhereverWeightsAreShown) {
  const json shown = run_json("weights othello");
  EXPECT_EQ(column(shown["phases"], "label"),
            json({"8 discs", "18 discs", "29 discs", "39 discs", "50 discs", "60 discs"}));
  EXPECT_THAT(run("weights othello").out, ContainsRegex("feature +8 discs +18 discs"));

  // 11 discs lie 3 of 10.4 discs past the first phase.
  const std::string eval = "eval othello --weights default:linear --moves \"f5 d6 c3 d3 c4 f4 f6\"";
  EXPECT_THAT(run(eval).out, HasSubstr("At 11 discs, the weights are 71% those"));
  const std::vector<double> mobility = shown["features"][0]["weights"];
  EXPECT_NEAR(run_json(eval)["features"][0]["weight"],
              std::lerp(mobility[0], mobility[1], 3 / 10.4), 1e-12);

  const LoadedGame game = load("tab:columns=7");
  EXPECT_THAT(game.weights_format().text(game.weights("shipped:tab")),
              HasSubstr("[14 pieces, 7 pieces, 0 pieces]"));
  EXPECT_EQ(run_json("weights othello --weights untuned")["phases"], json::array());
}

TEST_F(ReadableWeights, ATableShowsEachWeightInItsPlace) {
  const LoadedGame game = load("xiangqi");
  const WeightLayout layout = game.features->weight_layout();
  Weights weights = game.weights("untuned");
  weights.values = layout.full(weights.values);
  const std::size_t horses = game.weights_format().rows_of("cells")[100];
  weights.values[(horses + 37) * 3 + 1] = 0.75;  // on c7, in the second phase
  weights.values[(horses + 4) * 3] = -0.5;       // on e0, in the first
  write_bytes("w.toml", game.weights_format().text(weights));

  const std::string command = "weights xiangqi --weights w.toml --table cells";
  EXPECT_THAT(run(command).out,
              HasSubstr("piece: horse\n"
                        "at 16 pieces       at 8 pieces        at 0 pieces\n"
                        "     c/g      e         c/g      e         c/g      e\n"
                        "7   0.00      .    7   0.75      .    7   0.00      .\n"
                        "0      .  -0.50    0      .   0.00    0      .   0.00\n"));
  EXPECT_EQ(run_json(command + " --top 1")["tables"][0]["entries"], json::parse(R"([
      {"index": 137, "labels": ["horse", "7", "c/g"], "weights": [0, 0.75, 0]},
      {"index": 104, "labels": ["horse", "0", "e"], "weights": [-0.5, 0, 0]}])"));
}

TEST_F(ReadableWeights, EveryShippedTablePrints) {
  const json games = run_json("games");
  for (const std::string game : column(games["games"], "name")) {
    const json overview = run_json("weights " + game);
    for (const std::string table : column(overview["tables"], "name")) {
      const Reply reply = run(fmt::format("weights {} --table {}", game, table));
      EXPECT_THAT(reply.out, HasSubstr("Table " + table)) << game << reply.err;
    }
  }
  expect_refusal("weights othello --table row2", "row_2");
  expect_refusal("weights othello --weights untuned --table row_2", "has none");
  expect_refusal("weights othello --top 3", "--top needs --table");
}

TEST_F(ReadableWeights, TheSandwichAndTheBootstrapAgreeOnRealGames) {
  log_othello();
  const std::string tune =
      "tune othello --method logistic --plain --test-games 0 --freeze edges --out w.toml";
  const json sandwich = run_json(tune)["features"];
  EXPECT_THAT(bytes_of("w.toml"), ContainsRegex("mobility = [^\n]*\n# +± 0\\.0"));
  const json bootstrap = run_json(tune + " --bootstrap 100")["features"];
  for (std::size_t index = 0; index < sandwich.size(); ++index) {
    const json& one = sandwich[index]["standard_errors"];
    const json& other = bootstrap[index]["standard_errors"];
    if (sandwich[index]["name"] == "edges") {
      EXPECT_TRUE(one.is_null() && other.is_null());
    } else if (one[0].is_null() || other[0].is_null()) {
      EXPECT_EQ(one, other);
    } else {
      EXPECT_NEAR(one[0].get<double>() / other[0].get<double>(), 1, 0.3) << sandwich[index];
    }
  }
  EXPECT_EQ(column(run_json("weights othello --weights w.toml")["features"], "weights"),
            column(sandwich, "weights"));
  expect_refusal("tune othello --out w.safetensors --bootstrap 10", "--bootstrap is for linear");
}

TEST_F(ReadableWeights, FitsFromTwoStartsAgreeWithinTheirErrorsOrAreUndetermined) {
  log_othello();
  const std::string tune = "tune othello --test-games 0 --out w.toml --init ";
  const json one = run_json(tune + "untuned")["features"];
  const json other = run_json(tune + "default:linear")["features"];
  int compared = 0;
  for (std::size_t feature = 0; feature < one.size(); ++feature) {
    for (std::size_t phase = 0; const json& error : one[feature]["standard_errors"]) {
      if (!error.is_null()) {
        EXPECT_NEAR(one[feature]["weights"][phase], other[feature]["weights"][phase],
                    3 * error.get<double>())
            << one[feature]["name"] << phase;
        ++compared;
      }
      ++phase;
    }
  }
  EXPECT_GT(compared, 10);
  EXPECT_EQ(one[1]["name"], "late_mobility");
  EXPECT_TRUE(one[1]["standard_errors"][5].is_null());
}

// In Ur, a seat's score, pieces on the board and pieces in hand add up to 7.
TEST_F(ReadableWeights, CollinearFeaturesAreUndeterminedUntilOneIsFrozen) {
  log_ur();
  const auto undetermined = [](const std::string& flags) {
    std::vector<std::string> names;
    const json fit = run_json("tune ur --test-games 0 --out w.toml " + flags);
    for (const json& feature : fit["features"]) {
      if (feature["standard_errors"] == json::array({nullptr})) {
        names.push_back(feature["name"]);
      }
    }
    return names;
  };
  for (const char* flags : {"", "--method logistic", "--bootstrap 10"}) {
    EXPECT_THAT(undetermined(flags), testing::ElementsAre("score", "pieces", "hand")) << flags;
  }
  EXPECT_THAT(undetermined("--freeze hand"), testing::IsEmpty());
  EXPECT_THAT(run("tune ur --test-games 0 --out w.toml").out,
              ContainsRegex("\nscore [^\n]*±\\?\n"));
}

TEST_F(ReadableWeights, AnAblationMarksEloThatComesFromBrokenTies) {
  log_ur();
  const std::string command = "tune ur --ablate --without score,track --test-games 600 --seed 3";
  const json rows = run_json(command)["ablations"];
  EXPECT_EQ(column(rows, "without"), json({"track", "score"}));
  EXPECT_EQ(column(rows, "unexplained"), json({false, true}));
  EXPECT_THAT(run(command).out, ContainsRegex("\nscore +0.00000 [^\n]*\\(\\?\\)\n"));
}

TEST_F(ReadableWeights, SaysWhenTheDefaultIsANetwork) {
  const json asked = run_json("weights hex --weights default");
  EXPECT_EQ(asked["weights"], run_json("eval hex")["weights"]);
  EXPECT_EQ(asked["network"], true);
  EXPECT_EQ(run_json("weights hex")["weights"], "untuned");
  EXPECT_THAT(run("weights hex").out, HasSubstr("'shipped:hex-nnue'"));
}

TEST_F(ReadableWeights, ExportedTablesHaveTheNumbersOfTheJson) {
  log_ur();
  const std::string tune = "tune ur --test-games 0 --out w.toml --export ";
  const json turn = run_json(tune + "w.csv")["features"][0];
  const double weight = turn["weights"][0];
  const double error = turn["standard_errors"][0];
  EXPECT_THAT(bytes_of("w.csv"), HasSubstr(fmt::format("\nur,1,turn,{},{},0\n", weight, error)));
  EXPECT_THAT(bytes_of("w.csv"), ContainsRegex("\nur,1,score,[0-9.]+,,1\n"));
  run_json(tune + "w.tex");
  EXPECT_THAT(bytes_of("w.tex"), HasSubstr(fmt::format("turn & {:.4f} $\\pm$", weight)));

  const json row =
      run_json("tune ur --ablate --without track --test-games 0 --export a.md")["ablations"][0];
  EXPECT_THAT(bytes_of("a.md"),
              HasSubstr(fmt::format("track | {:+.5f} ±{:.5f} |", row["loss_change"].get<double>(),
                                    row["loss_error"].get<double>())));
  const json entry =
      run_json("weights xiangqi --table cells --top 1 --export t.csv")["tables"][0]["entries"][0];
  EXPECT_THAT(bytes_of("t.csv"),
              HasSubstr(fmt::format(",{}\n", entry["weights"][2].get<double>())));
}

TEST_F(ReadableWeights, AnExportReplacesOnlyItsOwnKindOfTable) {
  for (const char* file : {"w.csv", "w.csv", "w.md", "w.md", "w.tex", "w.tex"}) {
    run_json(fmt::format("weights tab --export {}", file));
  }
  write_bytes("paper.tex", "my paper");
  expect_refusal("tune ur --out w.toml --export paper.tex", "would overwrite other work");
  EXPECT_EQ(bytes_of("paper.tex"), "my paper");
  expect_refusal("weights othello --export w.csv", "other columns");
  expect_refusal("weights tab --export w.txt", "must end in");
  expect_refusal("weights othello --table row_2 row_3 --export w.md", "one table");
  expect_refusal("tune ur --out w.safetensors --export w.md", "--export is not for a network");
}

TEST_F(ReadableWeights, AnAblationIsAFitWithTheFeatureFrozenAtZero) {
  log_othello();
  write_bytes("zero.toml",
              "format = 'ludolab-weights'\nversion = 3\ngame = 'othello'\nbase = 'untuned'\n"
              "[weights]\ncorners = 0\nx_cells = 0");
  const std::string tune = "tune othello --test-games 0 ";
  const double full = run_json(tune + "--out full.toml")["loss_after"];
  const double refit =
      run_json(tune + "--out refit.toml --init zero.toml --freeze corners x_cells")["loss_after"];
  const json result = run_json(tune + "--ablate --without discs,corners+x_cells");
  EXPECT_DOUBLE_EQ(result["loss"], full);
  const json& first = result["ablations"][0];
  EXPECT_EQ(first["without"], "corners+x_cells");
  EXPECT_NEAR(first["loss_change"], refit - full, 1e-12);
  EXPECT_GT(first["loss_change"], first["loss_error"]);
  EXPECT_TRUE(first["elo"].is_null());
}

TEST_F(ReadableWeights, AnAblationFindsTheFeatureThatWinsGames) {
  run_json("selfplay hex:size=5 --agent greedy --games 300 --explore 0.2 --seed 1");
  const std::string command = "tune hex:size=5 --ablate --test-games 200 --seed 1 --threads ";
  const json result = run_json(command + "1");
  const json& first = result["ablations"][0];
  EXPECT_EQ(first["without"], "distance");
  EXPECT_LT(first["elo"].get<double>() + first["elo_error"].get<double>(), 0);
  EXPECT_THAT(column(result["ablations"], "test_games"), testing::Each(200));
  EXPECT_EQ(run_json(command + "2"), result);
  EXPECT_EQ(run_json("runs")["runs"].size(), 1);
}

TEST_F(ReadableWeights, AnAblationSkipsWhatAVariantNeverUses) {
  const std::string game = "halma:size=6,pieces=6";
  run_json("selfplay " + game + " --agent greedy --games 60 --explore 0.1 --seed 1");
  const json result = run_json("tune " + game + " --ablate --test-games 0 --without wait tables");
  EXPECT_EQ(result["unused"], json({"wait"}));
  EXPECT_EQ(column(result["ablations"], "without"), json({"tables"}));
}

TEST_F(ReadableWeights, AnAblationRefusesWhatWouldHaveNoEffect) {
  expect_refusal("tune othello --ablate --out w.toml", "--out is not for --ablate");
  expect_refusal("tune othello --ablate --method spsa", "--ablate is not for");
  expect_refusal("tune othello --ablate --bootstrap 10", "--bootstrap is not for");
  expect_refusal("tune othello --without corners --out w.toml", "--without needs --ablate");
  expect_refusal("tune othello --ablate --without corner", "corners");
  expect_refusal("tune othello --ablate --without discs+", "no feature or table ''");
  expect_refusal("tune othello --ablate --plain --without row_2", "--plain fits no tables");
  expect_refusal("tune othello --ablate --init shipped:othello-nnue", "is a network");
  EXPECT_TRUE(std::filesystem::is_empty("."));
}

}  // namespace
}  // namespace ludolab::test
