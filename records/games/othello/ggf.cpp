#include "ludolab/records/games/othello/ggf.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "ludolab/core/replay.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/games/othello/discs.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::othello {

bool begins_ggf(std::string_view line) {
  return records::begins_game_tree(line) && line.find("gm[othello") != std::string_view::npos;
}

std::string write_ggf(const records::Entry& entry) {
  const Replay replay(*entry.game.rules, entry.record);
  const std::string result =
      entry.is_unfinished() ? "?" : fmt::format("{:+}", lead_of_black(entry));
  return ggf_text(*entry.game.rules, replay.states.front(), replay.moves,
                  fmt::format("PB[{}]PW[{}]RE[{}]", records::escape_property(entry.name(0)),
                              records::escape_property(entry.name(1)), result)) +
         '\n';
}

void read_ggf_property(std::string_view key, std::string_view value, records::Record& record) {
  if (key == "bo") {
    record.position = ggf_position(value);
  } else if (key == "ty" && value.find('a') != std::string_view::npos && value != "standard") {
    throw InputError("it is a game of anti-Othello, in which the fewer discs win");
  }
}

std::string ggf_position(std::string_view board) {
  if (take_word(board) != "8" || board.empty()) {
    throw InputError("the board is not 8 by 8");
  }
  std::string position;
  while (!board.empty()) {
    position += take_word(board);
  }
  std::replace(position.begin(), position.end(), '*', 'X');
  return position.insert(position.size() - 1, " ");
}

std::string ggf_text(const AnyGame& game, const AnyState& start, std::span<const AnyMove> moves,
                     std::string_view properties, std::span<const std::string> notes) {
  std::string board = game.position_text(start);
  std::replace(board.begin(), board.end(), 'X', '*');
  std::string text = fmt::format("(;GM[Othello]PC[ludolab]{}TY[8]BO[8 {}]", properties, board);
  AnyState state = start;
  for (std::size_t ply = 0; const AnyMove move : moves) {
    text += fmt::format("{}[{}{}]", "BW"[game.to_move(state)], ggf_move_text(game, move),
                        notes.empty() ? "" : notes[ply++]);
    game.play(state, move);
  }
  return text + ";)";
}

std::string ggf_move_text(const AnyGame& game, AnyMove move) {
  std::string text = game.move_text(move).substr(0, 2);
  std::transform(text.begin(), text.end(), text.begin(), toupper);
  return text;
}

int lead_of_black(const records::Entry& entry) {
  const DiscCount discs(entry.record.final_position);
  const Outcome outcome = entry.record.outcome();
  const int sign = (outcome.won_by(0) ? 1 : 0) - (outcome.won_by(1) ? 1 : 0);
  return sign * std::max(sign * (discs.black - discs.white), 1);
}

}  // namespace ludolab::othello
