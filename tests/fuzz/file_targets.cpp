#include <sstream>

#include <fmt/core.h>

#include "ludolab/cli/bench/comparison.hpp"
#include "ludolab/cli/bench/results_file.hpp"
#include "ludolab/cli/recipe.hpp"
#include "ludolab/cli/saved_game.hpp"
#include "ludolab/records/book_file.hpp"
#include "ludolab/records/importer.hpp"
#include "ludolab/records/problem_file.hpp"
#include "ludolab/selfplay/openings/book.hpp"
#include "ludolab/stats/results_table.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

#include "fuzz/target.hpp"

namespace ludolab::fuzz {
namespace {

using namespace std::string_literals;

void read_records(std::string_view input) {
  const LoadedGame& game = take_game(input);
  records::RecordFile file(as_file(input), offered().record_binding(game), "", "");
  const auto survey = file.survey([](const std::string& /*message*/) {});
  std::int64_t games = 0;
  file.for_each_game(survey.players, [&](const GameRecord& record) {
    ++games;
    Line line = line_at(*game.rules, record.start_position);
    for (const PlyRecord& ply : record.plies) {
      line.play_text_regardless(ply.move);
    }
  });
  require(games == survey.games, "both readings find the same games");
  if (games == 0) {
    throw InputError("it has no game");
  }
}

std::string wthor_file() {
  std::string bytes = "\x14\x18\x01\x01\x01\0\0\0\0\0\xe8\x07\x08\0\x16\0"s;
  bytes += "\0\0\x01\0\x02\0\x20\x20\x38\x40\x21"s;
  bytes.resize(16 + 68);
  return bytes;
}

/// A game of version 1.0 with two generals, and one move that has a comment.
std::string xqf_file() {
  std::string bytes = "XQ\x0a";
  bytes.resize(16);
  bytes += std::string(32, '\xff');
  bytes[16 + 4] = 30;
  bytes[16 + 20] = 59;
  bytes.resize(1024);
  return bytes + "\x18\x20\xf0\0\0\0\0\0\x36\x3f\0\0\x02\0\0\0ok"s;
}

void read_text(std::string_view input) {
  require(read_text_file(as_file(input), 1000).size() <= 4 * input.size(), "text stays small");
}

void read_book(std::string_view input) {
  const LoadedGame& game = take_game(input);
  const records::BookFile book =
      records::read_book_file(as_file(input), offered().record_binding(game));
  for (const Opening& opening : parse_book(*game.rules, book.text)) {
    Line line = line_at(*game.rules, opening.position);
    for (const AnyMove move : opening.moves) {
      require(game.rules->parse_move(line.state(), game.rules->move_text(move)) == move,
              "a book's moves are legal");
      line.play(move);
    }
  }
}

void read_problems(std::string_view input) {
  const LoadedGame& game = take_game(input);
  const auto is_this_game = [&](const std::string& spec) { return spec == game.spec; };
  records::read_problem_file(
      as_file(input), offered().record_binding(game), is_this_game,
      [&](Problem& /*problem*/, const Line& line) { exercise(game, line.state()); });
}

void read_result_table(std::string_view input) {
  require(read_results(as_file(input)).names.size() >= 2, "results are between two players");
}

void read_weights(std::string_view input) {
  const WeightsFormat format = take_game(input).weights_format();
  const Weights weights = format.parse(input, "input");
  require(format.parse(format.text(weights), "output").values == weights.values,
          "weights read back");
}

void read_network(std::string_view input) {
  const LoadedGame game = take_game(input);
  const ModelFormat format = game.model_format();
  const Weights weights = format.parse(input, "input");
  require(format.parse(format.bytes(weights), "output").plays_as(weights), "a network reads back");
  require(std::isfinite(game.features->evaluator(weights)->value(game.rules->start())[0]),
          "a network's evaluation is finite");
}

void read_rules(std::string_view input) {
  // The options of a base game may name files. Diagrams of other rule files have slashes.
  if (lowercase(input).find("base") != std::string::npos) {
    refuse_paths(input);
  }
  const LoadedGame game = offered().load_game(as_file(input).string());
  require(offered().load_game(game.full_spec).full_spec == game.full_spec, "rules read back");
  exercise(game, game.rules->start());
}

/// A built-in game's rule file, under a name that a user's file may have.
std::string renamed_rules(std::string_view game) {
  constexpr std::string_view kKey = "name = \"";
  std::string text = project_file(fmt::format("rules/{}.toml", game));
  return text.insert(text.find(kKey) + kKey.size(), "my-");
}

void read_word_file(std::string_view input) {
  const std::string_view option =
      take_line(input) == "map" ? "carcassonne-finale:map=" : "high-voltage:tiles=";
  std::filesystem::rename(as_file(input), "input.txt");
  const LoadedGame game = offered().load_game(std::string(option) + "input.txt");
  require(offered().load_game(game.full_spec).full_spec == game.full_spec, "the file reads back");
  std::ignore = game.rules->scenery();
  Random random(1);
  AnyState state = game.rules->start();
  for (int ply = 0; ply < 40 && game.rules->to_move(state) != kNobody; ++ply) {
    game.rules->play(state, game.rules->draw_move(state, random));
  }
  exercise(game, state);
}

void read_recipe(std::string_view input) {
  refuse_paths(input);
  std::stringstream unused;
  const auto recipe = cli::Recipe::read(as_file(input), {offered(), unused, unused, unused}, {});
  require(!recipe.steps.empty(), "a recipe has a step");
}

void read_saved_game(std::string_view input) {
  const auto saved = cli::SavedGame::read(as_file(input));
  saved.write("output.toml");
  require(cli::SavedGame::read("output.toml").moves == saved.moves, "a saved game reads back");
}

void read_bench_file(std::string_view input) {
  const cli::BenchResults results = cli::read_bench_results(as_file(input));
  require(cli::compare_results(results, results).drift == 0, "a run has not drifted from itself");
}

}  // namespace

std::vector<Target> file_targets() {
  const std::string board = std::string(27, '-') + "OX------XO" + std::string(27, '-');
  return {
      {"othello-records",
       read_records,
       {"othello\nF5 d6, c3\nf5d6c3 Tiger\n1) f5 PA\n", "othello\n" + board + " X; F5:+2;\n",
        "othello\n[Black \"A\"]\n[Result \"34-30\"]\n\n1. f5 {good} d6 (1... f6 $2) 2. c3 34-30\n",
        fmt::format("othello\n(;GM[Othello]PB[a]RE[+2.0:r]BO[8 {} *]B[f5//1]W[d6];)", board),
        "othello\n(;GM[2]SZ[8]PB[a\\]]RE[B+2];B[fe](;W[df])(;W[ff]))",
        "othello\nwinners,moves,position\n0,\"f5 d6\",\n", "othello\n" + wthor_file()}},
      {"xiangqi-records",
       read_records,
       {"xiangqi\n" + project_file("experiments/records/central-cannon.pgn"),
        "xiangqi\n1. 炮二平五 馬８進７ 2. H2+3 R9=8 3. Rh0 H7-H3 1-0\n",
        ("xiangqi\n[Red \"\xba\xfa\xc8\xd9\xbb\xaa\"]\n1. \xc5\xda\xb6\xfe\xc6\xbd\xce\xe5 "
         "\xc2\xed\x38\xbd\xf8\x37 2. \xc2\xed\xb6\xfe\xbd\xf8\xc8\xfd *\n"),
        "xiangqi\n[FEN \"3k5/9/9/9/9/R8/9/R8/9/4K4 w\"]\n1. 前车平二 K4+1 2. R9=8 *\n",
        "xiangqi\nFORMAT WXF\nRED a\nRESULT 1-0\nSTART{\n 1. C2.5 h8+7\n}END\n",
        "xiangqi\n红方: a\n-----\n1. Che3 Hg8 !2. Hg3\n-----\nthe end\n",
        "xiangqi\n" + project_file("tests/data/records/dhtmlxq.ubb"), "xiangqi\n" + xqf_file()}},
      {"other-records",
       read_records,
       {"othello\n"s + R"({"game":"othello","moves":["f5","d6"],"winners":[0],"agents":["a","b"]})",
        "othello\n"s + R"({"run":1,"games":[{"moves":"f5d6","winner":"1","tags":{"a":"b"}}]})",
        "othello\n" + project_file("tests/data/records/site.csv"),
        "halma\n[White \"a\"]\n[Winners \"0\"]\n1. e1-f1 *\n",
        "halma\nmoves;reason\ne1-f1;time\n"}},
      {"text", read_text, {"\xef\xbb\xbfone\r\n", "\xff\xfe\x61\0\x3d\xd8\x00\xde"s}},
      {"book",
       read_book,
       {"othello\n" + project_file("tests/data/book-v1.txt") + board + " X\n",
        "xiangqi\n1. h2e2 H8+7 ; a name\n", "xiangqi\n" + project_file("tests/data/books/book.pgn"),
        "xiangqi\n" + project_file("tests/data/books/counters.epd"),
        "othello\n" + project_file("tests/data/records/edax-line.txt")}},
      {"problems",
       read_problems,
       {"othello\n" + project_file("experiments/problems/magazine.tsv"),
        "othello\n" + board + " X; F5:+0; D3:-2;\n",
        "xiangqi\n5k3/9/6R2/9/9/9/9/9/9/4K4 w - - bm g7f7; dm 1; id \"a;b\";\n",
        "xiangqi\n" + project_file("tests/data/xiangqi-mates.tsv")}},
      {"results", read_result_table, {project_file("tests/data/ratings.tsv")}},
      {"weights",
       read_weights,
       {"othello\n" + project_file("tests/data/weights-v1.toml"),
        "tab\n" + project_file("tests/data/weights-v2.toml")}},
      {"network", read_network, {"othello\n" + project_file("tests/data/network-v1.safetensors")}},
      {"rules",
       read_rules,
       {project_file("tests/data/rules-v1.toml"), project_file("experiments/rules/salta.toml"),
        project_file("experiments/rules/baraonda.toml"),
        project_file("experiments/rules/honeycomb.toml"),
        project_file("experiments/rules/chelma.toml"),
        project_file("experiments/rules/short-tab.toml"), project_file("tests/data/rules-v2.toml"),
        renamed_rules("amazons"), renamed_rules("english-draughts"), renamed_rules("hex"),
        renamed_rules("lines-of-action"), renamed_rules("morris"), renamed_rules("oware"),
        renamed_rules("reversi"), renamed_rules("ur")}},
      {"tiles",
       read_word_file,
       {"map\n" + project_file("tiles/village.txt"),
        "set\n" + project_file("tiles/high-voltage.txt")}},
      {"bench", read_bench_file, {project_file("tests/data/bench-v1.json")}},
      {"recipe", read_recipe, {project_file("experiments/studies/tab-variants.toml")}},
      {"saved-game", read_saved_game, {project_file("tests/data/game-v1.toml")}}};
}

}  // namespace ludolab::fuzz
