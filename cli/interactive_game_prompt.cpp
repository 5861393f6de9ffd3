// The part of InteractiveGame that reads and carries out what a person types.
#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "ludolab/cli/interactive_game.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/runtime.hpp"

namespace ludolab::cli {
namespace {

constexpr std::string_view kPlayHelp =
    "Type a move, or one of these:\n"
    "  moves [START]  list the legal moves, or those that start so\n"
    "  hint           ask for a good move\n"
    "  undo           take back the last move that a person chose\n"
    "  board          draw the board again\n"
    "  peek           draw it with the mover's secrets, once the others look away\n"
    "  save FILE      keep the game there from now on, for 'play --continue FILE'\n"
    "  resign         end the game, and lose it\n"
    "  quit           leave the game unfinished\n"
    "In a terminal, Tab completes a move or a command, and Up recalls earlier lines.\n";

/// As many legal moves as are listed unasked.
constexpr std::size_t kFewMoves = 10;

}  // namespace

bool InteractiveGame::take_humans_turn() {
  show_board(viewer_seat());
  if (line_.legal_moves().size() <= kFewMoves &&
      (!game_.rules->has_secrets() || viewer_seat() == line_.to_move())) {
    screen_.list_moves(line_, "");
  }
  if (!reader_) {
    reader_ = make_line_reader(in_, out_, [this] { return valid_inputs(); });
  }
  try {
    return read_human_input();
  } catch (const Interrupted&) {
    out_ << '\n' << resume_advice() << std::flush;
    throw;
  }
}

std::vector<std::string> InteractiveGame::valid_inputs() const {
  std::vector<std::string> inputs = move_texts(*game_.rules, line_.legal_moves());
  std::ranges::sort(inputs);
  inputs.insert(inputs.end(),
                {"moves", "hint", "undo", "board", "peek", "save", "resign", "help", "quit"});
  return inputs;
}

bool InteractiveGame::read_human_input() {
  while (const auto input = reader_->read(screen_.who(line_.to_move()) + "> ")) {
    const std::string_view typed = trim(*input);
    std::string_view rest = typed;
    const std::string word = lowercase(take_word(rest));
    if (word == "quit" || word == "exit") {
      return false;
    }
    if (const auto move = game_.rules->parse_move(line_.state(), typed)) {
      make(*move);
      return true;
    }
    if (const auto complaint = line_.ambiguity_of(typed)) {
      out_ << fmt::format("{} {}\n", quote(typed), *complaint);
    } else if (!word.empty() && run_command(word, rest)) {
      return true;
    }
  }
  out_ << '\n';
  return false;
}

bool InteractiveGame::run_command(std::string_view word, std::string_view rest) {
  if (word == "undo") {
    return undo();
  }
  if (word == "resign" && rest.empty()) {
    resign();
    return true;
  }
  if (word == "moves" || word == "legal") {
    screen_.list_moves(line_, rest);
  } else if (word == "hint") {
    give_hint();
  } else if (word == "board") {
    show_board(viewer_seat());
  } else if (word == "peek") {
    show_board(line_.to_move());
  } else if (word == "save") {
    save_as(rest);
  } else if (word == "help" || word == "?") {
    out_ << kPlayHelp;
  } else {
    suggest_input(rest.empty() ? std::string(word) : fmt::format("{} {}", word, rest));
  }
  return false;
}

void InteractiveGame::suggest_input(const std::string& typed) {
  if (!starting_with(move_texts(*game_.rules, line_.legal_moves()), typed).empty()) {
    out_ << fmt::format("{} is only the start of a move\n", quote(typed));
    return screen_.list_moves(line_, typed);
  }
  const std::vector<std::string> valid = valid_inputs();
  const auto meant = nearest_word(typed, valid);
  out_ << fmt::format("{} is not a legal move; {}\n", quote(typed),
                      meant ? fmt::format("did you mean '{}'?", *meant)
                            : fmt::format("try '{}', or 'moves' for them all", valid.front()));
}

void InteractiveGame::give_hint() {
  const Choice<AnyMove> advice = think(hint_player_);
  out_ << "Hint: " << game_.rules->move_text(advice.move);
  if (advice.score) {
    out_ << fmt::format(
        ", which expects {:.0f}%{}",
        100 * (advice.proven ? *advice.score : std::clamp(*advice.score, 0.01, 0.99)),
        advice.proven ? " (proven)" : "");
  }
  out_ << '\n';
}

bool InteractiveGame::undo() {
  std::optional<std::size_t> last_choice;
  for (Line replay(*game_.rules, line_.start()); const AnyMove move : line_.moves()) {
    last_choice = is_a_humans_choice(replay) ? replay.moves().size() : last_choice;
    replay.play(move);
  }
  if (!last_choice) {
    out_ << "There is no move to take back\n";
    return false;
  }
  out_ << fmt::format("Took back {}\n", game_.rules->move_text(line_.moves()[*last_choice]));
  line_.undo(movers_.size() - *last_choice);
  movers_.resize(*last_choice);
  for (const SeatPlayer& seat_player : players_) {
    if (seat_player.agent) {
      seat_player.agent->reset();
    }
  }
  hint_player_.agent->reset();
  return true;
}

void InteractiveGame::save_as(std::string_view path) {
  if (path.empty() && !setup_.file) {
    out_ << "Name a file, as in: save game.toml\n";
    return;
  }
  if (path.size() > 2 && path.front() == path.back() && path.find_first_of("\"'") == 0) {
    path = path.substr(1, path.size() - 2);
  }
  if (std::error_code ignored;
      !path.empty() && path != setup_.file && std::filesystem::exists(path, ignored)) {
    out_ << fmt::format("Not saved: {} exists; choose another name\n", quote(path));
    return;
  }
  const std::optional<std::string> before = setup_.file;
  setup_.file = path.empty() ? before : std::string(path);
  try {
    save();
    out_ << fmt::format("Saved in {}\n", quote(*setup_.file));
  } catch (const std::runtime_error& error) {
    setup_.file = before;
    out_ << fmt::format("Not saved: {}\n", error.what());
  }
}

}  // namespace ludolab::cli
