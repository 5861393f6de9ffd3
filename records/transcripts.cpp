#include "ludolab/records/transcripts.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/epd.hpp"
#include "ludolab/records/csv.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/notes.hpp"
#include "ludolab/records/pgn.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/record_reader.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/encoding.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {
namespace {

constexpr std::string_view kBeforeMoves = " moves ";

WrittenLine split_transcript(std::string_view text, Begins begins, const GameBinding& game) {
  if (begins == Begins::kWithMoves) {
    return split_moves(*game.rules, text);
  }
  return begins == Begins::kWithPosition ? split_position(*game.rules, text)
                                         : split_line(*game.rules, text);
}

/// EPD's operations become tags, apart from the counters, which are in the position.
void add_operations(std::vector<std::string> operations, Record& record) {
  for (const std::string& operation : operations) {
    std::string_view operands = operation;
    const std::string_view opcode = take_word(operands);
    if (record.position.empty() || !is_standard_opcode(opcode)) {
      record.note(kCommentsNote);
    } else if (opcode != "hmvc" && opcode != "fmvn") {
      record.add_tag(opcode, *operands_of({&operation, 1}, opcode));
    }
  }
  record.operations = std::move(operations);
}

/// Returns whether the line names its start.
bool add_transcript(std::string_view text, Begins begins, const GameBinding& game, Record& record) {
  WrittenLine line = split_transcript(text, begins, game);
  // Only the game's conventions know results such as `B+4`.
  for (; !line.moves.empty() && parse_result(line.moves.back().text, game); line.moves.pop_back()) {
    line.results.insert(line.results.begin(), line.moves.back().text);
  }
  if (const auto resembles_move = game.conventions.transcript.resembles_move) {
    while (line.name_from < line.moves.size() && resembles_move(line.moves[line.name_from].text)) {
      ++line.name_from;
    }
  }
  record.position = line.position.value_or(record.position);
  record.name_from = line.name_from;
  for (const WrittenMove& move : line.moves) {
    record.add_move(move.text, record.line);
  }
  if (!line.results.empty() && !record.winners) {
    const auto known = std::ranges::find_if(line.results, [&](const std::string& word) {
      return parse_result(word, game).has_value();
    });
    record.winners = known == line.results.end() ? std::nullopt : parse_result(*known, game);
    record.result_text = join(line.results, " ");
  }
  add_operations(std::move(line.operations), record);
  if (line.has_comment) {
    record.note(kCommentsNote);
  }
  return line.position.has_value();
}

/// Adds a game that was read from a cell or a flag to what the record has already.
void merge_record(const Record& read, Record& record) {
  record.position = read.position.empty() ? record.position : read.position;
  record.winners = record.winners ? record.winners : read.winners;
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    record.names[seat] = record.names[seat].empty() ? read.names[seat] : record.names[seat];
  }
  record.has_fixed_coordinates = read.has_fixed_coordinates;
  for (const Record::Word& move : read.moves) {
    record.add_move(move.text, record.line, move.mover);
  }
  for (const Tag& tag : read.details.tags) {
    record.add_tag(tag.name, tag.value);
  }
  if (read.error) {
    record.reject(read.error->text, record.line);
  }
}

/// Adds the one game of a text that has brackets, such as PGN's comments or a whole SGF record.
void add_whole_record(std::string_view text, const GameBinding& game, Record& record) {
  // A record's own fields come through here again, so this also limits how deep they nest.
  constexpr std::size_t kLongestRecord = 128 << 10;
  if (text.size() > kLongestRecord) {
    return record.reject(
        fmt::format("it is longer than the limit of {} bytes for moves with brackets",
                    kLongestRecord),
        record.line);
  }
  const std::string_view detected = detect_format(text, game);
  const bool is_pgn =
      detected == kTranscript.name || detected == kCsv.name || detected == kPgn.name;
  int games = 0;
  const auto take = [&](const Record& read) {
    for (const std::string& note : read.notes) {
      record.note(note);
    }
    if (read.is_game && ++games == 1) {
      merge_record(read, record);
    }
  };
  // A tag begins the game, so that the reader takes no wrong first move for a title.
  const std::string_view tag = is_pgn && !text.starts_with('[') ? "[Event \"?\"] " : "";
  const std::string_view gap = text.find('\n') == std::string_view::npos ? "" : "\n";
  try {
    read_text(fmt::format("{}{}{}", tag, gap, text), is_pgn ? kPgn : format_for(game, detected),
              game, take);
  } catch (const InputError& error) {
    record.reject(error.what(), record.line);
  }
  if (games != 1) {
    record.reject(fmt::format("the moves are of {}, not of one", count_of(games, "game")),
                  record.line);
  }
}

/// Whether the text has a bracket among its moves, and not only in a name or an operand after them.
bool has_brackets(std::string_view text, const GameBinding& game) {
  const std::size_t bracket = std::min(text.find_first_of("{(["), text.find("｛"));
  if (bracket == std::string_view::npos || bracket > text.find_first_of("\";") ||
      spells_moves_with(*game.rules, "{([")) {
    return false;
  }
  const WrittenLine whole = split_line(*game.rules, text);
  const auto resembles_move = game.conventions.transcript.resembles_move;
  if (text[bracket] != '{' && whole.name_from < whole.moves.size() &&
      (resembles_move == nullptr ||
       std::ranges::none_of(std::span(whole.moves).subspan(whole.name_from), resembles_move,
                            &WrittenMove::text))) {
    return false;
  }
  const WrittenLine before = split_line(*game.rules, text.substr(0, bracket));
  return !before.position && before.name_from == SIZE_MAX && !before.has_comment;
}

/// Moves that are merely wrapped are still one line, but a comment ends with its own.
bool is_a_record_of_several_lines(std::string_view text, const GameBinding& game) {
  const std::size_t last_break = text.rfind('\n');
  return last_break != std::string_view::npos && !spells_moves_with(*game.rules, "{([,") &&
         (text.find_first_of(";#%") < last_break || detect_format(text, game) != kTranscript.name);
}

/// Data frames and JSON write moves so.
bool is_a_list_of_moves(std::string_view text) {
  return (text.starts_with("['") || text.starts_with("[\"")) && text.ends_with(']');
}

bool looks_like_a_game(const Record& record, const GameBinding& game) {
  const std::vector<Record::Word>& moves = record.moves;
  // In "fs d6" only the first move is mistyped.
  const bool has_a_later_move = moves.size() > 1 && moves[0].text.size() == moves[1].text.size() &&
                                names_a_cell(moves[1].text);
  return !record.position.empty() || names_a_cell(moves.front().text) || has_a_later_move ||
         game.rules->parse_move(game.rules->start(), moves.front().text) ||
         std::ranges::any_of(
             moves, [&](const Record::Word& word) { return is_a_first_move(word.text, game); });
}

/// Prose before the first game is the file's title, and after the last its footer. Between games it
/// is likelier a damaged game, and is reported as one.
class TranscriptReader {
 public:
  TranscriptReader(const GameBinding& game, const RecordSink& sink) : game_(game), sink_(sink) {}

  void read_line(std::string_view line, int number) {
    constexpr std::size_t kLongestFooter = 100;
    Record record{.line = number};
    const bool looks_like_prose = !is_a_list_of_moves(trim(line)) && is_prose(line, game_);
    // A title may have brackets too, which must not be read as PGN.
    const bool names_its_start = looks_like_prose
                                     ? add_transcript(line, Begins::kWithEither, game_, record)
                                     : add_text(line, Begins::kWithEither, game_, record);
    if (record.moves.empty() && !names_its_start && !record.error) {
      if (!record.result_text.empty()) {
        report_stray_text(sink_, number);
      }
      return;
    }
    const bool is_text = !names_its_start && looks_like_prose;
    if (!has_begun_ && (is_text || !(names_its_start || record.moves.empty() ||
                                     looks_like_a_game(record, game_)))) {
      return report_stray_text(sink_, number);
    }
    has_begun_ = true;
    footer_.push_back(std::move(record));
    if (!is_text || footer_.size() > kLongestFooter) {
      for (Record& waiting : std::exchange(footer_, {})) {
        sink_(waiting);
      }
    }
  }

  void finish() {
    for (const Record& line : footer_) {
      report_stray_text(sink_, line.line);
    }
  }

 private:
  const GameBinding& game_;
  const RecordSink& sink_;
  std::vector<Record> footer_;  ///< the prose since the last game
  bool has_begun_ = false;
};

}  // namespace

bool add_text(std::string_view text, Begins begins, const GameBinding& game, Record& record) {
  text = trim(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  if (is_a_list_of_moves(text)) {
    std::string words(text.substr(1, text.size() - 2));
    std::erase_if(words, [](char letter) { return letter == '"' || letter == '\''; });
    return add_transcript(words, begins, game, record);
  }
  if (const std::size_t keyword = text.find(kBeforeMoves);
      begins != Begins::kWithMoves && keyword < text.find_first_of("{([;#\"") &&
      has_brackets(text.substr(keyword + kBeforeMoves.size()), game)) {
    add_transcript(text.substr(0, keyword), Begins::kWithPosition, game, record);
    add_whole_record(text.substr(keyword + kBeforeMoves.size()), game, record);
    return true;
  }
  if (!has_brackets(text, game) && !is_a_record_of_several_lines(text, game)) {
    return add_transcript(text, begins, game, record);
  }
  add_whole_record(text, game, record);
  return text.starts_with('[') || text.starts_with('(');
}

void read_transcripts(TextStream& text, const GameBinding& game, const RecordSink& sink) {
  TranscriptReader reader(game, sink);
  while (!text.at_end()) {
    const int number = text.line();
    reader.read_line(text.take_line(), number);
  }
  reader.finish();
}

std::string write_transcript(const Entry& entry) {
  const GameRecord& game = entry.record;
  const auto write_moves = entry.game.conventions.transcript.write_moves;
  const std::string moves = write_moves == nullptr ? join(entry.moves(), " ") : write_moves(entry);
  // A game without moves is written as its position, since an empty line would be skipped.
  const std::string& position =
      game.start_position.empty() && moves.empty() ? game.final_position : game.start_position;
  return fmt::format("{}{}{}\n", position, position.empty() ? "" : kBeforeMoves, moves);
}

}  // namespace ludolab::records
