#include "ludolab/records/book_file.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "ludolab/records/notes.hpp"
#include "ludolab/records/pgn.hpp"
#include "ludolab/records/record_reader.hpp"
#include "ludolab/records/transcripts.hpp"
#include "ludolab/selfplay/openings/book.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

/// Returns the openings if each line of the text is one by itself.
std::optional<std::vector<Opening>> openings_by_line(const RecordReader& file) {
  try {
    return file.text() ? std::optional(parse_book(*file.game().rules, *file.text())) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Returns the line's first plies, up to an ending that it plays on past.
Line first_plies(const Line& whole, std::size_t plies) {
  Line line(whole.game(), whole.start());
  while (line.moves().size() < std::min(plies, whole.moves().size()) && line.to_move() != kNobody) {
    line.play(whole.moves()[line.moves().size()]);
  }
  return line;
}

}  // namespace

BookFile read_book_file(const std::filesystem::path& path, const GameBinding& game) {
  const AnyGame& rules = *game.rules;
  RecordReader file = RecordReader::of_small_file(path, game, kLargestBook);
  if (file.text() && has_book_heading(*file.text())) {
    parse_book(rules, *file.text());
    return {*file.text()};
  }
  const std::optional<std::vector<Opening>> by_line = openings_by_line(file);
  const bool is_numbered = by_line && by_line->size() > 1 && file.format().name == kPgn.name &&
                           file.text()->find("\n2.") != std::string::npos;
  if (by_line) {
    // Numbered lines would otherwise be taken for one game of PGN.
    file.set_format(kTranscript);
  }
  const bool is_by_line = file.format().name == kTranscript.name;
  std::vector<Opening> openings;
  std::size_t whole_games = 0;
  int first_whole_game = 0;
  BookFile book;
  book.notes = file.for_each_line([&](const Record& record, const Line& whole) {
    Line line = first_plies(whole, SIZE_MAX);
    if (line.to_move() == kNobody) {
      first_whole_game = whole_games++ == 0 ? record.line : first_whole_game;
      line = first_plies(whole, kUsualOpeningPlies);
    }
    openings.push_back(opening_of(line));
  });
  if (openings.empty()) {
    throw InputError("it has no openings");
  }
  // In a list of openings, a line that ends the game is a mistake.
  const bool has_whole_games = whole_games > 0;
  if (is_by_line && has_whole_games && (whole_games == 1 || 2 * whole_games < openings.size())) {
    throw InputError(fmt::format("line {}: the game is over after this opening", first_whole_game));
  }
  if (is_by_line) {
    // A book is expected to have comments and the names of its openings.
    std::erase_if(book.notes, [](const std::string& note) {
      return note.starts_with(kCommentsNote) || note.starts_with(kOpeningNameNote);
    });
  }
  if (is_numbered) {
    book.notes.emplace_back(
        "each of its numbered lines is taken for an opening; for one game, put a tag such as "
        "[Event \"?\"] before them");
  }
  if (openings == by_line) {
    book.text = *file.text();
    return book;
  }
  if (has_whole_games) {
    book.notes.push_back(
        fmt::format("it has games that were played to the end, so each of its games gives its "
                    "first {} plies; 'import' and 'export --format book' can take more",
                    kUsualOpeningPlies));
  }
  book.text = book_text(rules, {}, "the openings of " + printable(path.filename().string()));
  for (Opening& opening : openings) {
    opening.moves.resize(
        std::min(opening.moves.size(), has_whole_games ? kUsualOpeningPlies : SIZE_MAX));
    book.text += book_line(rules, opening);
  }
  return book;
}

}  // namespace ludolab::records
