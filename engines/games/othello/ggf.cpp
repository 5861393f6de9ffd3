#include "ludolab/engines/games/othello/ggf.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

/// From "[[HOURS:]MINUTES:]SECONDS".
Seconds parse_time(std::string_view text) {
  double seconds = 0;
  for (const std::string_view part : split(text.substr(0, text.find(',')), ':')) {
    seconds = 60 * seconds + parse_real(part).value_or(0);
  }
  return Seconds(seconds);
}

std::string time_text(Seconds time) {
  const auto milliseconds = std::max<std::int64_t>(std::llround(1000 * time.count()), 0);
  const std::string fraction = fmt::format(".{:03}", milliseconds % 1000);
  return fmt::format("{}:{:02}{}", milliseconds / 60'000, milliseconds / 1000 % 60,
                     fraction == ".000" ? "" : fraction);
}

/// From "START[/INCREMENT[/EXTENSION]]".
std::optional<Clock> parse_clock(std::string_view text) {
  const auto parts = split(text, '/');
  const TimeControl control{0, parse_time(parts[0]), parse_time(parts.size() > 1 ? parts[1] : "")};
  return control.time > Seconds(0) ? std::optional(Clock(control)) : std::nullopt;
}

}  // namespace

std::string ggf_position(std::string_view board) {
  if (take_word(board) != "8" || board.empty()) {
    throw InputError("the board is not 8 by 8");
  }
  std::string position = fmt::to_string(fmt::join(split_words(board), ""));
  std::ranges::replace(position, '*', 'X');
  return position.insert(position.size() - 1, " ");
}

void GgfGame::play(std::string_view move) {
  const auto parts = split(move, '/');
  const Seat mover = must_pass(line) ? 1 - line.to_move() : line.to_move();
  play_written_move(line, trim(parts.front()));
  if (parts.size() > 2 && clocks[mover]) {
    clocks[mover]->punch(parse_time(parts[2]));
  }
}

GgfGame parse_ggf(const AnyGame& game, std::string_view text) {
  GgfGame parsed{Line(game)};
  for (std::size_t open = 0; (open = text.find('[')) != std::string_view::npos;) {
    const std::size_t close = text.find(']', open);
    if (close == std::string_view::npos) {
      throw InputError(fmt::format("{} has no closing bracket", quote(text)));
    }
    const std::string_view before = text.substr(0, open);
    const std::string_view tag = before.substr(before.find_last_of("(; ") + 1);
    const std::string_view value = text.substr(open + 1, close - open - 1);
    if (tag == "BO") {
      parsed.line = Line(game, game.parse_position(ggf_position(value)));
    } else if (tag == "B" || tag == "W") {
      parsed.play(value);
    } else if (tag == "TI") {
      parsed.clocks.fill(parse_clock(value));
    } else if (tag == "TB" || tag == "TW") {
      parsed.clocks[tag == "TB" ? 0 : 1] = parse_clock(value);
    }
    text.remove_prefix(close + 1);
  }
  return parsed;
}

std::string ggf_text(const AnyGame& game, const AnyState& start, std::span<const AnyMove> moves,
                     const std::optional<TimeControl>& clock, std::string_view players_and_result) {
  std::string board = game.position_text(start);
  std::ranges::replace(board, 'X', '*');
  std::string text = fmt::format("(;GM[Othello]PC[ludolab]{}", players_and_result);
  if (clock) {
    text += fmt::format("TI[{}/{}]", time_text(clock->time), time_text(clock->increment));
  }
  text += fmt::format("TY[8]BO[8 {}]", board);
  AnyState state = start;
  for (const AnyMove move : moves) {
    text += fmt::format("{}[{}]", "BW"[game.to_move(state)], ggf_move_text(game, move));
    game.play(state, move);
  }
  return text + ";)";
}

std::string ggf_move_text(const AnyGame& game, AnyMove move) {
  std::string text = game.move_text(move).substr(0, 2);
  std::ranges::transform(text, text.begin(), toupper);
  return text;
}

}  // namespace ludolab::engines
