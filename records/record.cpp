#include "ludolab/records/record.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

Line start_of(const Record& record, const GameBinding& game) {
  if (!record.game.empty() && !equal_ignoring_case(record.game, game.spec) &&
      !equal_ignoring_case(record.game, game.title)) {
    throw InputError(fmt::format("it is a game of {}, not {}", quote(record.game), game.spec));
  }
  const std::string position(trim(record.position));
  const auto complete = game.conventions.complete_position;
  return with_context(fmt::format("{} is not a position", quote(position)), [&] {
    return line_at(*game.rules, complete == nullptr ? position : complete(position, 0));
  });
}

void play_word(Line& line, std::string_view word) {
  if (const auto move = line.game().parse_move(line.state(), word)) {
    line.play(*move);
  } else if (line.to_move() != kNobody || !is_a_pass(word)) {
    play_joined_moves(line, word);
  }
}

void fill_in_plies(const Line& line, GameRecord& game) {
  const AnyGame& rules = line.game();
  if (game.plies.size() != line.moves().size()) {
    game.plies.assign(line.moves().size(), {});
  }
  AnyState state = line.start();
  Seat mover = 1;
  for (std::size_t index = 0; const AnyMove move : line.moves()) {
    // A record may play on past a move limit. Nobody is to move then, so the sides alternate.
    mover = rules.to_move(state) == kNobody ? 1 - mover : rules.to_move(state);
    game.plies[index].move = rules.move_text(move);
    game.plies[index++].mover = mover;
    rules.play(state, move);
  }
}

void fill_in_result(const Record& record, const Line& line, GameRecord& game) {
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
    reject(fmt::format("it passes the limit of {} moves, or of {} bytes in one", kMostRecordedMoves,
                       kLongestWord),
           at_line);
  } else {
    moves.push_back({std::string(text), at_line});
  }
}

void Record::reject(std::string cause, int at_line) {
  if (!error) {
    error = {std::move(cause), at_line};
  }
}

GameRecord replay_record(const Record& record, const GameBinding& game) {
  if (record.error) {
    throw BadRecord(record.error->line, record.error->text);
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
    fill_in_plies(line, played);
    fill_in_result(record, line, played);
    played.opening_plies =
        std::clamp(played.opening_plies, 0, static_cast<int>(played.plies.size()));
    played.start_position = set_up_text(*game.rules, line.start());
    played.final_position = game.rules->position_text(line.state());
    return played;
  } catch (const InputError& error) {
    throw BadRecord(place, error.what());
  }
}

bool has_move_number_1(std::string_view text) {
  return text.starts_with("1.") || text.starts_with("1、");
}

bool is_a_first_move(std::string_view word, const GameBinding& game) {
  const std::size_t length = game.conventions.transcript.joined_move_length;
  return !game.rules->has_chance() &&
         game.rules->parse_move(game.rules->start(), length > 0 ? word.substr(0, length) : word);
}

}  // namespace ludolab::records
