#include "fuzz/target.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab::fuzz {

std::vector<Target> all_targets() {
  std::vector<Target> targets;
  for (const auto& group : {file_targets(), word_targets(), protocol_targets()}) {
    targets.insert(targets.end(), group.begin(), group.end());
  }
  return targets;
}

const Registry& offered() {
  static const Registry registry = builtin_registry();
  return registry;
}

const std::vector<std::string>& game_specs() {
  static const std::vector<std::string> specs = {"othello",  "xiangqi",      "tab",
                                                 "entropy",  "salta",        "chelma",
                                                 "halma",    "salto-lungo",  "chinese-checkers",
                                                 "baraonda", "high-voltage", "carcassonne-finale"};
  return specs;
}

std::string_view take_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(line.size() + 1, input.size()));
  return line;
}

const LoadedGame& take_game(std::string_view& input) {
  static std::map<std::string, LoadedGame> games;
  const std::string spec(take_line(input));
  if (std::ranges::count(game_specs(), spec) == 0) {
    throw InputError("the first line is not a game");
  }
  if (!games.contains(spec)) {
    games.emplace(spec, offered().load_game(spec));
  }
  return games.at(spec);
}

void refuse_paths(std::string_view input) {
  if (input.find_first_of("/\\") != std::string_view::npos) {
    throw InputError("it may hold a path");
  }
}

std::filesystem::path as_file(std::string_view input) {
  // Some file systems flush a file that is overwritten.
  std::filesystem::remove("input.toml");
  std::ofstream("input.toml", std::ios::binary) << input;
  return "input.toml";
}

std::string project_file(std::string_view path) {
  return read_text_file(std::filesystem::path(LUDOLAB_SOURCE_DIR) / path, 1 << 20);
}

void require(bool holds, const char* property) {
  if (!holds) {
    throw std::logic_error(property);
  }
}

void exercise(const LoadedGame& game, AnyState state) {
  const AnyGame& rules = *game.rules;
  Random random(1);
  for (int ply = 0; ply < 4; ++ply) {
    const std::string text = rules.position_text(state);
    try {
      require(rules.position_text(rules.parse_position(text)) == text, "a position reads back");
    } catch (const InputError& error) {
      throw std::logic_error(text + " does not read back: " + error.what());
    }
    require(!rules.diagram(state).empty(), "a position has a diagram");
    const bool is_over = rules.to_move(state) == kNobody;
    require(rules.legal_moves(state).empty() == is_over, "there are moves until the game is over");
    if (is_over) {
      require(!rules.outcome(state).reason.empty(), "an outcome has a reason");
      return;
    }
    const AnyMove move = rules.draw_move(state, random);
    require(rules.parse_move(state, rules.move_text(move)) == move, "a move reads back");
    rules.play(state, move);
  }
}

}  // namespace ludolab::fuzz
