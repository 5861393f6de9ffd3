#include "ludolab/records/record.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/records/notes.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab::records {
namespace {

Line start_of(const Record& record, const GameBinding& game) {
  if (!record.game.empty() && !equal_ignoring_case(record.game, game.spec) &&
      !equal_ignoring_case(record.game, game.title)) {
    throw InputError(fmt::format("it is a game of {}, not {}", quote(record.game), game.spec));
  }
  const std::string position(trim(record.position));
  const auto complete = game.conventions.complete_position;
  return start_of_line(*game.rules, complete == nullptr ? position : complete(position, 0));
}

/// Replaces control characters, which no format could write in a tag, with spaces.
std::string on_one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t length = first_code_point(text).value_or(CodePoint{0, 1}).bytes;
    line += is_printable(text.substr(0, length)) ? text.substr(0, length) : " ";
    text.remove_prefix(length);
  }
  return std::string(trim(line));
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

/// Gives each ply the search of its word. The words may omit passes, or pass after the end.
void fill_in_searches(Record& record, GameRecord& game) {
  std::vector<std::size_t> word_plies;
  std::size_t ply = 0;
  for (const Record::Word& word : record.moves) {
    const bool is_omitted =
        ply < game.plies.size() && game.plies[ply].move == kPassText && !is_a_pass(word.text);
    ply += is_omitted ? 1 : 0;
    if (ply < game.plies.size()) {
      word_plies.push_back(ply++);
    }
  }
  if (ply < game.plies.size()) {
    // Some word was several moves, so the comments cannot be matched with plies.
    return record.note(kCommentsNote);
  }
  for (std::size_t word = 0; word < std::min(record.searches.size(), word_plies.size()); ++word) {
    if (PlyRecord& played = game.plies[word_plies[word]]; played.mover != kChance) {
      record.searches[word].move = played.move;
      record.searches[word].mover = played.mover;
      played = record.searches[word];
    }
    if (word < record.book_moves && record.details.opening_plies == 0) {
      game.opening_plies = static_cast<int>(word_plies[word]) + 1;
    }
  }
}

bool is_forfeited(const GameRecord& game) {
  return loss_of(game) == Loss::kOnTime || loss_of(game) == Loss::kByForfeit;
}

/// Returns the result by the rules, unless a move is left or the record's own result counts.
std::optional<Outcome> ruled_outcome(const Record& record, const Line& line,
                                     const GameBinding& binding, const GameRecord& game) {
  const bool is_stated = record.winners && game.reason != kUnfinishedReason;
  if (line.to_move() != kNobody) {
    return std::nullopt;
  }
  // A server such as GGS lets a game be played out after a loss on time.
  if (is_stated &&
      (line.game().perft(line.state(), 1, LastPly::kCounted) > 0 || is_forfeited(game))) {
    return std::nullopt;
  }
  const Outcome outcome = line.outcome();
  const auto komi_winners = binding.conventions.komi_winners;
  const auto winners = komi_winners == nullptr
                           ? std::nullopt
                           : komi_winners(game, is_stated ? record.winners : std::nullopt);
  return winners.value_or(outcome.winners) == outcome.winners ? outcome
                                                              : Outcome{*winners, kKomiReason};
}

/// Keeps a result that says more than who won, or that is in unknown words.
void keep_result_text(Record& record) {
  const std::string_view text = trim(record.result_text);
  if (record.winners ? has_a_margin(text) : !is_no_result(text)) {
    record.add_tag(kRecordedResultTag, text);
    if (!record.winners) {
      record.note(fmt::format("a result in unknown words counts as none, and is kept as the tag {}",
                              kRecordedResultTag));
    }
  }
}

void fill_in_result(Record& record, const Line& line, const GameBinding& binding,
                    GameRecord& game) {
  const bool is_stated = record.winners && game.reason != kUnfinishedReason;
  if (const std::optional<Outcome> ruled = ruled_outcome(record, line, binding, game)) {
    if (is_stated && *record.winners != ruled->winners) {
      record.note("the recorded result contradicts the final position, which decides instead");
    }
    game.winners = ruled->winners;
    game.reason = ruled->reason;
  } else {
    keep_result_text(record);
    game.winners = is_stated ? *record.winners : 0;
    game.reason = game.reason.empty() ? "recorded result" : printable(game.reason);
    game.reason = is_stated ? game.reason : kUnfinishedReason;
  }
  const int seats = line.game().seats();
  if (seats == 2 && !game.forfeit && is_forfeited(game) && std::has_single_bit(game.winners)) {
    game.forfeit = game.outcome().won_by(0) ? 1 : 0;
  }
  if (game.winners >> seats != 0 || game.forfeit.value_or(0) < 0 || game.forfeit >= seats) {
    throw BadRecord(record.line, "its result names a seat that the game doesn't have");
  }
}

}  // namespace

void Record::add_move(std::string_view text, int at_line, std::optional<Seat> mover) {
  if (moves.size() == kMostRecordedMoves || text.size() > kLongestWord) {
    reject(fmt::format("it passes the limit of {} moves, or of {} bytes in one", kMostRecordedMoves,
                       kLongestWord),
           at_line);
  } else {
    moves.push_back({std::string(text), at_line, mover});
  }
}

void Record::add_tag(std::string_view name, std::string_view value) {
  constexpr auto kRoster = std::to_array<std::string_view>({"Event", "Site", "Date", "Round"});
  for (const std::string_view usual : kRoster) {
    name = equal_ignoring_case(name, usual) ? usual : name;
  }
  Tag tag{on_one_line(name), on_one_line(value)};
  const bool is_a_zero_date =
      tag.name == "Date" && tag.value.find_first_not_of("0.-") == std::string::npos;
  if (tag.name.empty() || tag.value.find_first_not_of("?.") == std::string::npos ||
      is_a_zero_date) {
    return;
  }
  if (const std::string_view known = tag_value(details.tags, tag.name); !known.empty()) {
    if (known != tag.value) {
      note(fmt::format("a second value of the tag {} is left out", quote(tag.name)));
    }
  } else if (details.tags.size() == kMostTags || name.size() + value.size() > kLongestTag) {
    note(fmt::format("tags beyond the limit of {} in a game, or of {} bytes in one, are left out",
                     kMostTags, kLongestTag));
  } else {
    details.tags.push_back(std::move(tag));
  }
}

void Record::note(std::string_view what) {
  constexpr std::size_t kMostNotes = 100;
  if (notes.size() < kMostNotes && std::ranges::count(notes, what) == 0) {
    notes.emplace_back(what);
  }
}

void Record::reject(std::string cause, int at_line) {
  if (!error) {
    error = {std::move(cause), at_line};
  }
}

Line play_record(Record& record, const GameBinding& game) {
  if (record.error) {
    throw BadRecord(record.error->line, record.error->text);
  }
  const Line start = [&] {
    try {
      return start_of(record, game);
    } catch (const InputError& error) {
      throw BadRecord(record.line, error.what());
    }
  }();
  PlayedLine played = play_moves(start, record.moves, record.name_from,
                                 {.past_the_end = true,
                                  .other_coordinates = !record.has_fixed_coordinates,
                                  .prefers_other_coordinates = record.prefers_other_coordinates});
  if (played.has_other_coordinates) {
    record.note(kOtherCoordinatesNote);
  }
  if (!played.name.empty()) {
    record.add_tag("Opening", played.name);
    record.note(kOpeningNameNote);
  }
  return std::move(played.line);
}

GameRecord replay_record(Record& record, const GameBinding& game) {
  const Line line = play_record(record, game);
  GameRecord played = record.details;
  fill_in_plies(line, played);
  if (!record.searches.empty()) {
    fill_in_searches(record, played);
  }
  played.opening_plies = std::clamp(played.opening_plies, 0, static_cast<int>(played.plies.size()));
  played.start_position = set_up_text(*game.rules, line.start());
  played.final_position = game.rules->position_text(line.state());
  fill_in_result(record, line, game, played);
  played.tags = record.details.tags;
  return played;
}

bool has_move_number_1(std::string_view text) {
  return text.starts_with("1.") || text.starts_with("1、");
}

bool is_a_first_move(std::string_view word, const GameBinding& game) {
  return !game.rules->has_chance() &&
         (begins_with_a_first_move(*game.rules, word) ||
          begins_with_a_first_move(*game.rules, game.rules->from_other_coordinates(word)));
}

bool is_prose(std::string_view line, const GameBinding& game) {
  constexpr std::size_t kShortestRule = 4;
  line = trim(line);
  if (line.size() >= kShortestRule && line.find_first_not_of("-=*_~") == std::string_view::npos) {
    return true;
  }
  const auto resembles_move = game.conventions.transcript.resembles_move;
  if (resembles_move == nullptr) {
    return false;
  }
  const std::vector<WrittenMove> words = split_moves(*game.rules, line).moves;
  return !words.empty() && !parse_result(narrowed(words.front().text), game) &&
         std::ranges::none_of(words, resembles_move, &WrittenMove::text);
}

}  // namespace ludolab::records
