#include "ludolab/records/formats.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/format.h>

#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

constexpr auto kFormats = std::to_array<Format>({
    {"jsonl", "", read_jsonl, jsonl_entry},
    {"csv", "", read_csv, csv_entry, csv_heading},
    {"pgn", "", read_pgn, pgn_entry},
    {"transcript", "", read_transcripts, transcript_entry},
    {"ggf", "othello", read_game_trees, ggf_entry},
    {"sgf", "othello", read_game_trees, sgf_entry},
    {"obf", "othello", read_transcripts, obf_entry},
    {"wthor", "othello", nullptr, wthor_entry, wthor_heading},
    {"wxf", "xiangqi", read_pgn, wxf_entry},
});

/// As "1. f5d6c3" does: the number of a move has at most two after it.
bool begins_a_list_of_games(std::string_view line) {
  constexpr std::size_t kThreeMoves = 6;
  const std::string_view moves =
      line.substr(std::min(line.find_first_not_of("1. \t"), line.size()), kThreeMoves);
  return moves.size() == kThreeMoves &&
         std::ranges::all_of(moves, [](unsigned char letter) { return std::isalnum(letter); });
}

/// The format that a line gives away, if any.
std::string_view format_shown_by(std::string_view line, const LoadedGame& game) {
  const std::string text = lowercase(narrowed(trim(line)));
  const std::vector<std::string_view> words = split_words(text);
  if (words.empty()) {
    return "";
  }
  if ((text.starts_with('{') && trim(text.substr(1)).starts_with('"')) || text.starts_with("[{")) {
    return "jsonl";
  }
  if (text.find("(;") != std::string::npos || text == "(") {
    return text.find("gm[othello") != std::string::npos ? "ggf" : "sgf";
  }
  if (words.size() == 2 && words[0] == "format" && words[1] == "wxf") {
    return "wxf";
  }
  const bool is_a_tag = text.starts_with('[') && text.find('"') != std::string::npos;
  if (is_a_tag || (text.starts_with('{') && is_xiangqi(game))) {
    return "pgn";
  }
  const bool is_a_bare_1 = words.size() > 1 && words[0] == "1" && is_a_first_move(words[1], game);
  if (is_a_bare_1 || has_move_number_1(text)) {
    return is_othello(game) && begins_a_list_of_games(text) ? "transcript" : "pgn";
  }
  return is_csv(line) ? "csv" : "";
}

}  // namespace

void Format::check_suits(const LoadedGame& loaded) const {
  if (!game.empty() && game != loaded.spec) {
    throw InputError(fmt::format("the format {} is for {}, not {}", name, game, loaded.spec));
  }
}

std::span<const Format> all_formats() { return kFormats; }

const Format& find_format(std::string_view name) {
  const auto* const found = std::ranges::find(kFormats, name, &Format::name);
  if (found == kFormats.end()) {
    throw InputError(
        fmt::format("there is no format {}; {}", quote(name), suggest(name, names_of(kFormats))));
  }
  return *found;
}

const Format& guess_format(std::string_view head, const LoadedGame& game) {
  for (const std::string_view line : split(head, '\n')) {
    if (const std::string_view name = format_shown_by(line, game); !name.empty()) {
      return find_format(name);
    }
    // A later line of a file that begins with bare moves may well be numbered.
    if (std::string_view rest = trim(line);
        is_othello(game) && is_a_first_move(take_word(rest), game)) {
      break;
    }
  }
  return find_format("transcript");
}

}  // namespace ludolab::records
