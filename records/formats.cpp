#include "ludolab/records/formats.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/core.h>

#include "ludolab/records/csv.hpp"
#include "ludolab/records/jsonl.hpp"
#include "ludolab/records/pgn.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/transcripts.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

constexpr std::array kStandardFormats = {kJsonLines, kCsv, kPgn, kTranscript};

using namespace std::string_view_literals;

constexpr auto kUnreadFormats = std::to_array<UnreadFormat>(
    {{"\x1f\x8b", "it is compressed with gzip; unpack it first"},
     {"BZh91AY&SY", "it is compressed with bzip2; unpack it first"},
     {"\xfd\x37zXZ", "it is compressed with xz; unpack it first"},
     {"\x28\xb5\x2f\xfd", "it is compressed with Zstandard; unpack it first"},
     {"PK\x03\x04", "it is a zip archive or a spreadsheet; unpack it, or save it as CSV"},
     {"7z\xbc\xaf", "it is a 7-Zip archive; unpack it first"},
     {"Rar!\x1a", "it is a RAR archive; unpack it first"},
     {"ustar\0"sv, "it is a tar archive; unpack it first", 257},
     {"ustar  \0"sv, "it is a tar archive; unpack it first", 257},
     {"\xd0\xcf\x11\xe0", "it is a file of Excel or Word; save it as CSV or text"},
     {"PAR1", "it is a Parquet table; save it as CSV"},
     {"SQLite format 3", "it is a SQLite database; if it is a run log, 'export' writes its games"},
     {"%PDF-", "it is a PDF document, which is not read"}});

/// In "1. f5d6c3" the number counts games, since a move number is followed by at most two moves.
bool begins_a_list_of_games(std::string_view line, const GameBinding& game) {
  const std::size_t three_moves = 3 * game.conventions.transcript.joined_move_length;
  const std::string_view moves =
      line.substr(std::min(line.find_first_not_of("1. \t"), line.size()), three_moves);
  return !moves.empty() && moves.size() == three_moves &&
         std::all_of(moves.begin(), moves.end(),
                     [](unsigned char letter) { return std::isalnum(letter); });
}

bool has_operations(std::string_view line, const GameBinding& game) {
  return line.find('"') != std::string_view::npos && split_line(*game.rules, line).position;
}

/// Returns the name of the format that a line is typical of, or an empty string.
std::string_view format_of_line(std::string_view line, const GameBinding& game) {
  const std::string text = lowercase(narrowed(trim(line)));
  const std::vector<std::string_view> words = split_words(text);
  if (words.empty()) {
    return "";
  }
  // A comment or an operand of EPD may have any text.
  if (text.starts_with('#') || text.starts_with(';') || has_operations(line, game)) {
    return "";
  }
  for (const Format& format : game.all_formats) {
    if (format.matches_line != nullptr && format.matches_line(text)) {
      return format.name;
    }
  }
  const bool is_a_tag =
      text.starts_with('[') && text.find('"') != std::string::npos && text[1] != '"';
  if (is_a_tag || (text.starts_with('{') && game.conventions.pgn.may_begin_with_comment)) {
    return kPgn.name;
  }
  const bool is_a_bare_1 = words.size() > 1 && words[0] == "1" && is_a_first_move(words[1], game);
  if (is_a_bare_1 || has_move_number_1(text)) {
    return begins_a_list_of_games(text, game) ? kTranscript.name : kPgn.name;
  }
  return is_csv_header(line) ? kCsv.name : "";
}

}  // namespace

std::span<const Format> standard_formats() { return kStandardFormats; }

std::vector<std::string> format_names(std::span<const RegisteredFormat> formats,
                                      bool (Format::*is_wanted)() const) {
  std::vector<std::string> names;
  for (const Format& format : formats) {
    if ((format.*is_wanted)()) {
      names.emplace_back(format.name);
    }
  }
  return names;
}

const RegisteredFormat& find_format(std::span<const RegisteredFormat> formats,
                                    std::string_view name) {
  for (const RegisteredFormat& format : formats) {
    if (format.name == name) {
      return format;
    }
  }
  throw InputError(fmt::format("there is no format {}; {}", quote(name),
                               suggest(name, format_names(formats, &Format::holds_games))));
}

const Format& format_for(const GameBinding& game, std::string_view name) {
  for (const Format& own : game.conventions.formats) {
    if (own.name == name) {
      return own;
    }
  }
  const RegisteredFormat& format = find_format(game.all_formats, name);
  if (!format.games.empty() && format.holds_games()) {
    throw InputError(
        fmt::format("the format {} is for {}, not {}", name, list_of(format.games), game.spec));
  }
  return format;
}

void refuse_unread_format(std::string_view bytes, const GameBinding& game) {
  const std::string_view header = bytes.substr(0, bytes.find_first_of("\r\n"));
  if (has_table(header, std::array<std::string, 2>{"move", "turn|ply|move_number"}, 2) &&
      !is_csv_header(header)) {
    throw InputError(
        "it is a table with a row for each move, which is not read; join each game's moves in a "
        "column 'moves'");
  }
  for (const auto formats :
       {std::span<const UnreadFormat>(kUnreadFormats), game.conventions.unread_formats}) {
    for (const UnreadFormat& format : formats) {
      if (format.offset == UnreadFormat::kAnywhere
              ? bytes.find(format.signature) != std::string_view::npos
              : bytes.substr(std::min(format.offset, bytes.size())).starts_with(format.signature)) {
        throw InputError(std::string(format.refusal));
      }
    }
  }
}

std::string_view detect_format(std::string_view head, const GameBinding& game) {
  if (begins_json(head)) {
    return kJsonLines.name;
  }
  for (const std::string_view line : split(head, '\n')) {
    if (const std::string_view name = format_of_line(line, game); !name.empty()) {
      return name;
    }
    // Bare moves mean a transcript, even if a later line is numbered.
    if (std::string_view rest = trim(line); game.conventions.transcript.joined_move_length > 0 &&
                                            is_a_first_move(take_word(rest), game)) {
      break;
    }
  }
  return kTranscript.name;
}

}  // namespace ludolab::records
