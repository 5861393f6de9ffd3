#include "ludolab/records/record.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/selfplay/openings/book.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

Line start_of(const Record& record, const LoadedGame& game) {
  if (!record.game.empty() && !equal_ignoring_case(record.game, game.spec) &&
      !equal_ignoring_case(record.game, game.title())) {
    throw InputError(fmt::format("it is a game of {}, not {}", quote(record.game), game.spec));
  }
  const std::string position(trim(record.position));
  const bool lacks_a_side = is_xiangqi(game) && split_words(position).size() == 1;
  return with_context(fmt::format("{} is no position", quote(position)), [&] {
    return line_at(*game.rules, lacks_a_side ? position + " w" : position);
  });
}

void play_word(Line& line, std::string_view word) {
  if (const auto move = line.game().parse_move(line.state(), word)) {
    line.play(*move);
  } else if (line.to_move() != kNobody || !is_a_pass(word)) {
    play_joined_moves(line, word);
  }
}

void list_plies(const Line& line, GameRecord& game) {
  const AnyGame& rules = line.game();
  if (game.plies.size() != line.moves().size()) {
    game.plies.assign(line.moves().size(), {});
  }
  AnyState state = line.start();
  Seat mover = 1;
  for (std::size_t index = 0; const AnyMove move : line.moves()) {
    // Past Xiangqi's limit of quiet plies, nobody is to move, but the sides go on taking turns.
    mover = rules.to_move(state) == kNobody ? 1 - mover : rules.to_move(state);
    game.plies[index].move = rules.move_text(move);
    game.plies[index++].mover = mover;
    rules.play(state, move);
  }
}

void settle_result(const Record& record, const Line& line, GameRecord& game) {
  const bool is_stated = record.winners && game.reason != kUnfinishedReason;
  if (line.to_move() == kNobody &&
      (!is_stated || line.game().perft(line.state(), 1, LastPly::kCounted) == 0)) {
    game.winners = line.outcome().winners;
    game.reason = line.outcome().reason;
  } else if (!is_stated) {
    game.reason = kUnfinishedReason;
  } else {
    game.winners = *record.winners;
    game.reason = game.reason.empty() ? "recorded result" : printable(game.reason);
  }
  const int seats = line.game().seats();
  if (game.winners >> seats != 0 || game.forfeit.value_or(0) < 0 || game.forfeit >= seats) {
    throw InputError("its result names a seat that the game doesn't have");
  }
}

}  // namespace

void Record::add_move(std::string_view text, int at_line) {
  if (moves.size() == kMostRecordedMoves || text.size() > kLongestWord) {
    spoil(fmt::format("it passes the limit of {} moves, or of {} bytes in one", kMostRecordedMoves,
                      kLongestWord),
          at_line);
  } else {
    moves.push_back({std::string(text), at_line});
  }
}

void Record::spoil(std::string cause, int at_line) {
  if (!flaw) {
    flaw = {std::move(cause), at_line};
  }
}

GameRecord replayed(const Record& record, const LoadedGame& game) {
  if (record.flaw) {
    throw BadRecord(record.flaw->line, record.flaw->text);
  }
  int place = record.line;
  try {
    Line line = start_of(record, game);
    for (std::size_t index = 0; const Record::Word& word : record.moves) {
      if (index++ >= record.name_from && !game.rules->parse_move(line.state(), word.text)) {
        break;
      }
      place = word.line;
      play_word(line, word.text);
    }
    place = record.line;
    GameRecord played = record.details;
    list_plies(line, played);
    settle_result(record, line, played);
    played.opening_plies =
        std::clamp(played.opening_plies, 0, static_cast<int>(played.plies.size()));
    played.start_position = set_up_text(*game.rules, line.start());
    played.final_position = game.rules->position_text(line.state());
    return played;
  } catch (const InputError& error) {
    throw BadRecord(place, error.what());
  }
}

std::uint8_t parse_winners(std::string_view text) {
  std::uint8_t winners = 0;
  for (const std::string_view word : split_words(text)) {
    const double seat = parse_real(word).value_or(-1);
    if (seat < 0 || seat >= kMaxSeats || seat != static_cast<int>(seat)) {
      throw InputError(fmt::format("the winner {} is no seat", quote(word)));
    }
    winners |= 1U << static_cast<int>(seat);
  }
  return winners;
}

bool has_move_number_1(std::string_view text) {
  return text.starts_with("1.") || text.starts_with("1、");
}

bool is_a_first_move(std::string_view word, const LoadedGame& game) {
  // Othello's next moves may follow without a space.
  return !game.rules->has_chance() &&
         game.rules->parse_move(game.rules->start(), is_othello(game) ? word.substr(0, 2) : word);
}

bool is_othello(const LoadedGame& game) { return game.spec == "othello"; }
bool is_xiangqi(const LoadedGame& game) { return game.spec == "xiangqi"; }

}  // namespace ludolab::records
