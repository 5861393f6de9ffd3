#include "ludolab/core/transcript.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include <fmt/core.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

/// Plays the move if it is legal, now or after a forced pass.
bool try_move(Line& line, std::string_view move, bool past_the_end) {
  const bool is_over = line.to_move() == kNobody;
  if (is_over && !past_the_end) {
    return false;
  }
  const AnyGame& game = line.game();
  auto parsed = game.parse_move(line.state(), move);
  if (!parsed && is_a_pass(move)) {
    parsed = game.parse_move(line.state(), kPassText);
    if (!parsed) {
      return is_over;
    }
  }
  if (!parsed && must_pass(line)) {
    const AnyMove pass = line.legal_moves().front();
    const AnyState next = after(game, line.state(), pass);
    parsed = game.to_move(next) == kNobody ? std::nullopt : game.parse_move(next, move);
    if (parsed) {
      line.play(pass);
    }
  }
  if (parsed) {
    line.play(*parsed);
  }
  return parsed.has_value();
}

/// Whether the text is a shorthand such as Xiangqi's `c4`, which a longer, wrong move may begin
/// with.
bool is_shorthand(const Line& line, std::string_view move) {
  const bool names_a_piece = std::isupper(static_cast<unsigned char>(move.front())) != 0 &&
                             std::isdigit(static_cast<unsigned char>(move.back())) != 0;
  if (move.size() > 3 || (move.size() == 3 && names_a_piece)) {
    return false;
  }
  const auto parsed = line.game().parse_move(line.state(), move);
  return parsed && !equal_ignoring_case(line.game().move_text(*parsed), move);
}

/// Plays the longest move that the word begins with, and returns its length, or 0 if there is none.
std::size_t play_first_joined(Line& line, std::string_view word, bool past_the_end) {
  for (std::size_t length = std::min(word.size() - 1, kLongestJoinedMove); length > 1; --length) {
    const std::string_view move = word.substr(0, length);
    if (!is_shorthand(line, move) && try_move(line, move, past_the_end)) {
      return length;
    }
  }
  return 0;
}

void play_joined_moves(Line& line, std::string_view word, bool past_the_end) {
  // Until a move has shown how long moves are, a message quotes the whole word.
  std::size_t length = word.size();
  while (!word.empty()) {
    const bool may_be_one_move = word.size() <= std::max(length, kLongestJoinedMove);
    if (may_be_one_move && try_move(line, word, past_the_end)) {
      return;
    }
    const std::size_t played = play_first_joined(line, word, past_the_end);
    if (played == 0) {
      line.refuse(word.substr(0, length));
    }
    length = played;
    word.remove_prefix(length);
    // Only a move number or a mark may stand between joined moves.
    if (const std::string_view rest = move_in_word(line.game(), word); !rest.empty()) {
      word = rest;
    }
  }
}

void play_word(Line& line, std::string_view word, std::optional<Seat> mover, bool past_the_end) {
  const Seat to_move = line.to_move();
  const bool omits_a_pass = mover && !is_a_pass(word) && must_pass(line);
  if (mover && to_move >= 0 && (*mover == to_move) == omits_a_pass) {
    throw InputError(fmt::format("move {}, {}, is given to the side that is not to move",
                                 line.moves().size() + 1, quote(word)));
  }
  play_joined_moves(line, word, past_the_end);
}

/// One reading of a line's moves, as far as it is legal.
struct Reading {
  PlayedLine played;
  std::optional<WrongMove> error;
};

Reading read_moves(const Line& start, std::span<const WrittenMove> moves, std::size_t name_from,
                   bool past_the_end, bool in_other_coordinates) {
  Reading reading{{start}};
  PlayedLine& played = reading.played;
  for (std::size_t index = 0; index < moves.size() && !reading.error; ++index) {
    const WrittenMove& move = moves[index];
    const std::string word =
        in_other_coordinates ? start.game().from_other_coordinates(move.text) : move.text;
    played.has_other_coordinates = played.has_other_coordinates || word != move.text;
    try {
      if (index < name_from) {
        play_word(played.line, word, move.mover, past_the_end);
      } else if (!played.name.empty() || !try_move(played.line, word, past_the_end)) {
        played.name += (played.name.empty() ? "" : " ") + move.text;
      }
    } catch (const InputError& error) {
      const std::string context = word == move.text
                                      ? ""
                                      : fmt::format("in ludolab's coordinates {} is {}, and ",
                                                    quote(move.text), quote(word));
      reading.error.emplace(move.line, context + error.what());
    }
  }
  return reading;
}

}  // namespace

void play_written_move(Line& line, std::string_view move) {
  if (!try_move(line, move, false)) {
    line.refuse(move);
  }
}

PlayedLine play_moves(const Line& start, std::span<const WrittenMove> moves, std::size_t name_from,
                      Leniency leniency) {
  const bool other_first = leniency.other_coordinates && leniency.prefers_other_coordinates;
  Reading reading = read_moves(start, moves, name_from, leniency.past_the_end, other_first);
  if (reading.error && leniency.other_coordinates) {
    Reading other = read_moves(start, moves, name_from, leniency.past_the_end, !other_first);
    // If both readings fail, the one that gets further has found the real mistake.
    if (!other.error || other.played.line.moves().size() > reading.played.line.moves().size()) {
      reading = std::move(other);
    }
  }
  if (reading.error) {
    throw WrongMove(*reading.error);
  }
  return std::move(reading.played);
}

Line start_of_line(const AnyGame& game, std::string_view position) {
  try {
    return line_at(game, position);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not a position: {}", quote(position), error.what()));
  }
}

PlayedLine play_line(const AnyGame& game, const WrittenLine& written, Leniency leniency) {
  return play_moves(start_of_line(game, written.position.value_or("")), written.moves,
                    written.name_from, leniency);
}

std::vector<AnyMove> alternative_moves(const Line& line, std::string_view words,
                                       std::optional<bool>& is_other) {
  const std::vector<WrittenMove> written = split_moves(line.game(), words).moves;
  std::optional<WrongMove> first_error;
  const auto read_in = [&](bool in_other_coordinates) -> std::optional<std::vector<AnyMove>> {
    std::vector<AnyMove> moves;
    for (const WrittenMove& move : written) {
      const Reading reading = read_moves(line, {&move, 1}, SIZE_MAX, false, in_other_coordinates);
      if (reading.error) {
        first_error = first_error.value_or(*reading.error);
        return std::nullopt;
      }
      moves.push_back(reading.played.line.moves()[line.moves().size()]);
    }
    return moves;
  };
  const auto own = read_in(false);
  const auto other = read_in(true);
  if (!is_other && own.has_value() != other.has_value()) {
    is_other = other.has_value();
  }
  if (other && (!own || is_other == true)) {
    return *other;
  }
  if (own) {
    return *own;
  }
  throw InputError(first_error->what());
}

bool must_pass(const Line& line) {
  const std::vector<AnyMove> legal = line.legal_moves();
  return legal.size() == 1 && line.game().move_text(legal.front()) == kPassText;
}

}  // namespace ludolab
