#include "support/networks.hpp"

#include <filesystem>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/sqlite.hpp"
#include "ludolab/workflows/train/budget.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Networks : public testing::Test {
 protected:
  static std::string write_network(std::string_view spec, const std::string& path) {
    const LoadedGame game = load(spec);
    write_bytes(path, game.model_format().bytes(random_network(game, 8)));
    return bytes_of(path);
  }

  ScratchFolder folder_;
};

TEST_F(Networks, NumPyReadsAndWritesThem) {
  write_network("othello", "n.safetensors");
  run_json("selfplay othello --agent greedy:weights=n.safetensors --games 1 --seed 1");
  write_bytes("p.npz", run("export --format npz").out);
  const std::string check =
      fmt::format("/usr/bin/python3 '{}'", source_path("tests/cli/check_network.py").string());
  ASSERT_EQ(std::system(check.c_str()), 0);

  const LoadedGame game = load("othello");
  const json odds = json::parse(bytes_of("odds.json"));
  ASSERT_GT(odds.size(), 20);
  for (const std::string type : {"n", "F64", "F16", "BF16"}) {
    const auto evaluator = game.features->evaluator(game.weights(type + ".safetensors"));
    for (const auto& [position, expected] : odds.items()) {
      EXPECT_NEAR(log_odds(evaluator->value(game.rules->parse_position(position)), 0, 2), expected,
                  0.06)
          << type;
    }
  }
}

TEST_F(Networks, AWrongFileIsRefusedWithItsCause) {
  const std::string good = write_network("halma:size=6,pieces=6", "n.safetensors");
  const auto changed = [&](const std::function<void(Safetensors&)>& change) {
    Safetensors file = Safetensors::parse(good);
    change(file);
    return file.bytes();
  };
  const auto with_bias = [&](float bias) {
    return changed([&](Safetensors& file) { file.tensors["hidden.bias"].values[3] = bias; });
  };
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "cut short"},
           {good.substr(0, 40), "cut short"},
           {good.substr(0, good.size() - 1), "cut short"},
           {"format = \"ludolab-weights\"\n", "not in the safetensors format"},
           {good.substr(0, 9) + '!' + good.substr(10), "header is damaged"},
           {good + "more", "bytes after"},
           {changed([](Safetensors& file) { file.metadata["features"] = "distance"; }),
            "other features: it has distance,"},
           {changed([](Safetensors& file) {
              file.metadata["calibration"] = "1 1 1 1 1 0 0 0 0 0 0 0";
            }),
            "calibration"},
           {with_bias(NAN), "hidden.bias has a number that is not finite"},
           {with_bias(HUGE_VALF), "not finite"},
           {changed([](Safetensors& file) {
              std::ranges::fill(file.tensors["hidden.weight"].values, 30);
            }),
            "exceed ±128"},
           {with_bias(1000), "must stay within 32"},
           {changed([](Safetensors& file) { file.metadata.clear(); }), "metadata lack"},
           {changed([](Safetensors& file) { file.metadata["version"] = "2"; }), "version '2'"},
           {changed([](Safetensors& file) { file.metadata["calibration"] = "1"; }), "calibration"},
           {changed([](Safetensors& file) { file.tensors.erase("output.bias"); }), "lacks the"},
           {changed([](Safetensors& file) {
              file.tensors["hiden.bias"] = {{1}, {0}};
            }),
            "did you mean"},
           {changed([](Safetensors& file) {
              std::ranges::reverse(file.tensors["hidden.weight"].shape);
            }),
            "has the shape [8, 72], and needs [72, 8]"},
           {write_network("othello", "other.safetensors"), "for the game 'othello'"},
           {write_network("halma:size=7,pieces=6", "other.safetensors"), "its halma:size=7"},
           {write_network("halma:size=6,pieces=6,players=4", "other.safetensors"), "4 seats"}}) {
    write_bytes("bad.safetensors", bytes);
    const Reply reply = run("eval halma:size=6,pieces=6 --weights bad.safetensors");
    EXPECT_EQ(reply.status, 2) << cause;
    EXPECT_THAT(reply.err, testing::AllOf(HasSubstr("bad.safetensors"), HasSubstr(cause)));
    if (!bytes.empty()) {
      EXPECT_THAT(run("train halma:size=6,pieces=6 --out bad.safetensors").err, HasSubstr(cause));
    }
  }
  write_bytes("n.toml", good);
  EXPECT_THAT(run("eval halma:size=6,pieces=6 --weights n.toml").err, HasSubstr("is a network"));
  EXPECT_EQ(run("eval halma:size=6,pieces=3,jump=free --weights n.safetensors").status, 0);
}

TEST_F(Networks, AFileOfVersion1KeepsItsMeaning) {
  const json found =
      run_json(fmt::format(R"(eval othello --moves "f5 d6 c3" --weights "{}")",
                           source_path("tests/data/network-v1.safetensors").string()));
  EXPECT_NEAR(found["score"], 0.709674, 1e-6);
}

TEST_F(Networks, EvalShowsTheNetworksShare) {
  write_network("xiangqi", "n.safetensors");
  const json found = run_json("eval xiangqi --moves h2e2 --weights n.safetensors");
  double odds = 0;
  for (const json& row : found["features"]) {
    odds += row["value"].get<double>() * row["weight"].get<double>();
  }
  EXPECT_EQ(found["features"].back()["name"], "network");
  EXPECT_NEAR(logistic(odds), found["score"], 1e-9);
}

TEST_F(Networks, TheLogCarriesThemWhole) {
  const std::string bytes = write_network("tab:columns=7", "n.safetensors");
  run_json(
      "tournament tab:columns=7 --agent greedy:weights=n.safetensors random --games 4 --seed 1");
  sqlite::Database log("ludolab.db", sqlite::Database::Access::kExisting);
  sqlite::Statement row(log, "SELECT file FROM weights WHERE typeof(file) = 'blob'");
  ASSERT_TRUE(row.step());
  EXPECT_EQ(row.bytes(0), bytes);
  row.restart();
  std::filesystem::remove("n.safetensors");
  run_json("report --out report.html");
  EXPECT_THAT(bytes_of("report.html"), HasSubstr("Weights of greedy"));
}

TEST_F(Networks, AShippedOneIsTheDefaultExceptWhereLinearWeightsAreNeeded) {
  const std::string bytes = write_network("tab", "n.safetensors");
  GameKind kind = registry().game_kind("tab");
  kind.trained_networks = {{"tab-nnue", bytes}};
  Registry offered;
  offered.add_game(kind);
  offered.add_search(*std::ranges::find(registry().searches(), "greedy", &SearchKind::name));

  EXPECT_EQ(run_json("eval tab", offered)["weights"], "shipped:tab-nnue");
  EXPECT_EQ(run_json("eval tab", offered)["score"],
            run_json("eval tab --weights n.safetensors")["score"]);
  EXPECT_EQ(run_json("eval tab:pool=true", offered)["weights"], "shipped:tab");
  EXPECT_THAT(run("eval tab:columns=7 --weights shipped:tab-nnue", offered).err,
              HasSubstr("another board"));

  write_bytes("w.toml",
              "format = 'ludolab-weights'\nversion = 3\ngame = 'tab'\nbase = 'default'\n[weights]");
  EXPECT_EQ(run_json("eval tab --weights w.toml", offered)["score"],
            run_json("eval tab --weights default:linear")["score"]);
  run_json("selfplay tab --agent greedy --games 20 --seed 1", offered);
  EXPECT_EQ(run_json("tune tab --init default --out t.toml --test-games 0", offered)["init"],
            "shipped:tab");
  run_json(
      "tune tab --method spsa --agent greedy --param turn=0,-1,1,0.1 --games 8 --test-games 0 "
      "--out s.toml --seed 1",
      offered);
  EXPECT_THAT(bytes_of("s.toml"), HasSubstr("[tables]"));
}

TEST_F(Networks, EveryShippedOneIsCalibratedAndHasARecipeAndTheyAreSmallTogether) {
  std::size_t files = 0;
  std::uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_path("weights/networks"))) {
    const std::string stem = file.path().stem().string();
    const std::string variant = parse_header(bytes_of(file.path().string())).game;
    const LoadedGame game = load(variant);
    EXPECT_EQ(game.weights_name("default"), "shipped:" + stem + "-nnue");
    // A file is checked more strictly than what is built in.
    const Weights weights = game.weights(file.path().string());
    EXPECT_TRUE(weights.plays_as(game.weights("default"))) << stem;
    EXPECT_FALSE(weights.calibration.is_identity()) << stem;
    EXPECT_THAT(bytes_of(source_path("experiments/networks/" + stem + ".toml")),
                HasSubstr("out = \"" + stem + ".safetensors\""));
    ++files;
    bytes += file.file_size();
  }
  EXPECT_GT(files, 0);
  EXPECT_LT(bytes, 30'000'000);
}

TEST_F(Networks, TuningLowersTheLossWithChanceSecretsAndMoreSeats) {
  for (const char* game : {"pig", "high-voltage:players=3,size=5", "othello"}) {
    run_json(fmt::format(
        "selfplay {} --agent greedy:weights=untuned --games 200 --explore 0.1 --seed 1", game));
    std::filesystem::remove("n.safetensors");
    const json fit = run_json(fmt::format("tune {} --out n.safetensors --test-games 0", game));
    EXPECT_LT(fit["loss_after"], fit["loss_before"]) << game;
    EXPECT_LT(fit["quantisation_error"], 0.02) << game;
    EXPECT_FALSE(std::filesystem::exists("n.safetensors.checkpoint"));
    EXPECT_NE(load(game).weights("n.safetensors").network, nullptr);
  }
}

TEST_F(Networks, FlagsAndFilesOfTheOtherKindAreRefused) {
  write_network("othello", "n.safetensors");
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"tune othello --out w.toml --units 64", "--units is for a network"},
           {"train othello --out w.toml --epochs 2", "--epochs is for a network"},
           {"train othello --out m.safetensors --plain", "--plain is for linear weights"},
           {"tune othello --out m.safetensors --steps 3", "--steps is not for a network"},
           {"train othello --out w.toml --init n.safetensors", "--out must end in .safetensors"},
           {"train xiangqi --out n.safetensors", "would overwrite other work"},
           {"tune othello --method spsa --agent greedy:weights=n.safetensors --param "
            "mobility=0,-1,1,0.1",
            "is a network"}}) {
    const Reply reply = run(command);
    EXPECT_EQ(reply.status, 2) << command;
    EXPECT_THAT(reply.err, HasSubstr(cause));
  }
}

TEST_F(Networks, TrainingGainsAndResumesToTheSameNetwork) {
  const std::string train =
      "train halma:size=6,pieces=6,limit=40 --out n.safetensors --agent alphabeta:depth=1,hash=1"
      " --test-games 100 --sprt 0,60 --seed 1 --rounds ";
  const json whole = run_json(train + "2 --threads 2");
  EXPECT_GT(whole["elo"], whole["elo_error"]);
  EXPECT_GT(whole["rounds"][1]["games"], whole["rounds"][0]["games"]);
  EXPECT_LT(whole["rounds"][0]["loss_after"], whole["rounds"][0]["loss_before"]);
  run_json("report --out report.html");
  EXPECT_THAT(bytes_of("report.html"), HasSubstr("held-out loss"));

  const Weights trained = load("halma:size=6,pieces=6").weights("n.safetensors");
  std::filesystem::remove("n.safetensors");
  run_json(train + "1 --threads 1 --db other.db");
  run_json(train + "2 --threads 1 --db other.db");
  EXPECT_TRUE(load("halma:size=6,pieces=6").weights("n.safetensors").plays_as(trained));
}

TEST_F(Networks, TrainingSaysWhenItsTimeAllowedNoRound) {
  EXPECT_THAT(run("train tab --out n.safetensors --games 1000000 --time 1ms").out,
              HasSubstr("The time ran out in the first round"));
}

TEST_F(Networks, SpsaTunesNoOtherWeightsInPlaceOfOneThatIsNamed) {
  EXPECT_THAT(run("tune othello --method spsa --agent greedy:weights=shipped:othello-nnue "
                  "--param mobility=0.1,0,1,0.1 --games 2 --out w.toml")
                  .err,
              HasSubstr("SPSA tunes only linear weights"));
}

TEST(RoundBudgets, BeginWithEnoughNodesForEveryMove) {
  EXPECT_EQ(first_budget(*load("othello").rules).nodes, 300);
  const auto game = load("super-halma:size=16").rules;
  const auto moves = std::ssize(game->legal_moves(sample_positions(*game).back().state()));
  ASSERT_GT(moves, 300);
  EXPECT_GE(first_budget(*game).nodes, moves);
}

TEST(RoundBudgets, GrowAndFillTheTimeWithoutOverrunningIt) {
  for (const double total : {60.0, 600.0, 36'000.0}) {
    constexpr double kSecondsForANodeInEachGame = 2e-5;
    double spent = 0;
    int rounds = 0;
    for (std::optional<RoundBudget> budget = RoundBudget{400, 300}; budget; ++rounds) {
      const double seconds =
          kSecondsForANodeInEachGame * static_cast<double>(budget->games * budget->nodes);
      spent += seconds;
      budget = next_budget(
          *budget, TrainingClock{Seconds(total), Seconds(total - spent), Seconds(seconds)}, 300);
    }
    EXPECT_THAT(spent / total, testing::AllOf(testing::Gt(0.85), testing::Le(1))) << total;
    EXPECT_THAT(rounds, testing::AllOf(testing::Ge(5), testing::Le(15))) << total;
  }
}

}  // namespace
}  // namespace ludolab::test
