#include "ludolab/core/written_line.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <initializer_list>
#include <tuple>

#include "ludolab/core/epd.hpp"
#include "ludolab/core/notation.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool has_numbers_for_moves(const AnyGame& game) {
  return game.has_chance() ||
         std::ranges::any_of(game.legal_moves(game.start()), [&](AnyMove move) {
           return game.move_text(move).find_first_of(kDigits) == 0;
         });
}

std::string_view without_move_number(std::string_view word) {
  const std::size_t dot = word.find_first_not_of(kDigits);
  for (const std::string_view mark : {")", "、"}) {
    if (dot > 0 && dot != std::string_view::npos && word.substr(dot).starts_with(mark)) {
      return word.substr(dot + mark.size());
    }
  }
  const bool numbered = dot != std::string_view::npos && word[dot] == '.';
  return numbered ? word.substr(std::min(word.find_first_not_of('.', dot), word.size())) : word;
}

std::string_view without_marks(std::string_view word) {
  for (std::size_t size = 0; size != word.size();) {
    size = word.size();
    for (const std::string_view mark : {"!", "?", "…"}) {
      word.remove_prefix(word.starts_with(mark) ? mark.size() : 0);
      word.remove_suffix(word.ends_with(mark) ? mark.size() : 0);
    }
  }
  return word;
}

/// Whether the word looks like a move, or like a mistyped one such as `dd`.
bool could_be_a_move(const WrittenMove& word) {
  return word.text.find_first_of(kDigits) != std::string::npos || is_a_pass(word.text) ||
         (word.text.size() <= 2 &&
          std::ranges::all_of(word.text, [](unsigned char byte) { return std::islower(byte); }));
}

bool is_a_result(const AnyGame& game, std::string_view word) {
  if (word == "*" || word == "1-0" || word == "0-1" || word == "1/2-1/2" || word == "½-½") {
    return true;
  }
  return word.find_first_not_of("0123456789+-:/.") == std::string_view::npos &&
         word.find_first_of(kDigits) != std::string_view::npos && !word.ends_with('.') &&
         !has_numbers_for_moves(game);
}

std::string with_spaces_for(std::string_view text, std::initializer_list<std::string_view> gaps) {
  std::string spaced(text);
  for (const std::string_view gap : gaps) {
    for (std::size_t at = 0; (at = spaced.find(gap, at)) != std::string::npos;) {
      spaced.replace(at, gap.size(), gap.size(), ' ');
    }
  }
  return spaced;
}

std::string with_plain_spaces(std::string_view text) {
  return with_spaces_for(text, {"\u00a0", "\u3000"});
}

void add_words(const AnyGame& game, std::string_view text, WrittenLine& line) {
  const bool has_commas = text.find(',') != std::string_view::npos && !spells_moves_with(game, ",");
  const std::string spaced =
      has_commas ? with_spaces_for(text, {",", "，"}) : with_spaces_for(text, {"，"});
  std::vector<std::string_view> words = split_words(spaced);
  for (; !words.empty() && is_a_result(game, words.back()); words.pop_back()) {
    line.results.emplace_back(words.back());
  }
  std::ranges::reverse(line.results);
  std::vector<WrittenMove>& moves = line.moves;
  for (const std::string_view written : words) {
    const std::string word = narrowed(written);
    if (const std::string_view move = move_in_word(game, word); !move.empty()) {
      moves.push_back({std::string(move)});
    }
  }
  const auto name = std::ranges::find_if_not(moves, could_be_a_move);
  if (name != moves.begin() && name != moves.end() &&
      std::ranges::none_of(name, moves.end(), names_a_cell, &WrittenMove::text)) {
    line.name_from = name - moves.begin();
  }
}

/// Returns the text up to its first semicolon or comment.
std::string_view before_remarks(std::string_view text) {
  return text.substr(0, std::min(text.find_first_of(";#%"), text.find("//")));
}

/// In "f5;d6;c3" the semicolons separate moves, and begin no remark.
bool has_semicolons_between_moves(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ';');
  const auto is_one_move = [](std::string_view part) {
    return split_words(part).size() == 1 && names_a_cell(trim(part).substr(0, 2));
  };
  return parts.size() > 1 && is_one_move(parts[0]) && !parts[0].ends_with(' ') &&
         is_one_move(parts[1]);
}

void add_moves_and_remarks(const AnyGame& game, std::string_view text, WrittenLine& line) {
  std::string spaced = with_plain_spaces(text);
  if (has_semicolons_between_moves(text)) {
    std::ranges::replace(spaced, ';', ' ');
  }
  const std::string_view moves = before_remarks(spaced);
  add_words(game, moves, line);
  const std::string_view rest = trim(std::string_view(spaced).substr(moves.size()));
  if (rest.starts_with(';')) {
    line.operations = split_operations(rest, line.has_comment);
  } else {
    // A `#` that ends the last move means mate.
    line.has_comment = rest.size() > 1;
  }
}

bool is_a_position(const AnyGame& game, std::string_view text) {
  try {
    std::ignore = game.parse_position(text);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Returns how many plies the text has from the position, or 0 if they are not all legal.
std::size_t legal_plies(const AnyGame& game, std::string_view position, std::string_view text) {
  try {
    const WrittenLine line = split_moves(game, text);
    const PlayedLine played = play_moves(line_at(game, position), line.moves, line.name_from);
    return played.line.moves().size();
  } catch (const InputError&) {
    return 0;
  }
}

/// Returns the longest run of first words that is a position, or an empty string.
std::string_view longest_position(const AnyGame& game, std::string_view text) {
  constexpr std::size_t kMostFields = 12;
  std::vector<std::string_view> words = split_words(text);
  words.resize(std::min(words.size(), kMostFields));
  for (; !words.empty(); words.pop_back()) {
    if (const std::string_view head(text.begin(), words.back().end()); is_a_position(game, head)) {
      return head;
    }
  }
  return "";
}

/// A rough test, which only chooses whether an error speaks of a position or of a move.
bool looks_like_a_position(std::string_view text) {
  constexpr std::size_t kShortestBoard = 16;
  const std::string_view word = take_word(text);
  return std::ranges::count(word, '/') > 3 ||
         (word.size() >= kShortestBoard && word.find_first_of("XOxo") != std::string_view::npos &&
          word.find_first_not_of("-.*XOxo") == std::string_view::npos);
}

bool take_keyword(std::string_view& text, std::string_view keyword) {
  std::string_view rest = text;
  const bool is_next = equal_ignoring_case(take_word(rest), keyword);
  text = is_next ? rest : text;
  return is_next;
}

/// Edax puts a game's moves right after the semicolon. After a space, a single move or illegal
/// ones are a remark.
bool has_moves_after_semicolon(const AnyGame& game, std::string_view position,
                               std::string_view rest) {
  const std::string_view text = before_remarks(rest.substr(1));
  if (text.find(':') != std::string_view::npos || begins_with_operation(rest.substr(1))) {
    return false;
  }
  const auto is_moves = [](std::string_view word) { return names_a_cell(word) || is_a_pass(word); };
  return (names_a_cell(text.substr(0, 2)) && std::ranges::all_of(split_words(text), is_moves)) ||
         legal_plies(game, position, text) > 1;
}

WrittenLine after_position(const AnyGame& game, std::string_view position, std::string_view rest) {
  WrittenLine line{std::string(trim(position))};
  rest = trim(rest);
  if (rest.starts_with(';') && has_moves_after_semicolon(game, position, rest)) {
    add_moves_and_remarks(game, rest.substr(1), line);
  } else if (!take_keyword(rest, "moves") && begins_with_operation(rest)) {
    line.operations = split_operations(rest, line.has_comment);
  } else {
    add_moves_and_remarks(game, rest, line);
  }
  line.position = with_epd_counters(*line.position, line.operations);
  return line;
}

/// Returns the text before the word `moves`, if the head has that word.
std::optional<std::string_view> before_keyword(std::string_view head) {
  for (const std::string_view word : split_words(head.substr(0, head.find('"')))) {
    if (word == "moves") {
      return std::string_view(head.begin(), word.begin());
    }
  }
  return std::nullopt;
}

/// Whether the rest is moves or operations, rather than a wrong field of the position.
bool may_follow(std::string_view position, std::string_view rest) {
  if (begins_with_operation(rest)) {
    return split_words(position).size() > 1;
  }
  const std::string_view word = take_word(rest);
  return word.find_first_of(kDigits) != std::string_view::npos || is_a_pass(word) ||
         count_characters(word) != word.size();
}

WrittenLine split_any(const AnyGame& game, std::string_view text, bool needs_position) {
  const std::string cell = with_plain_spaces(from_csv_text(trim(text)));
  text = trim(cell);
  take_keyword(text, "position");
  if (take_keyword(text, "startpos")) {
    return after_position(game, "", text);
  }
  needs_position = take_keyword(text, "fen") || needs_position;
  const std::string_view head = trim(before_remarks(text));
  const auto split_after = [&](std::string_view position) {
    return after_position(game, position, text.substr(position.size()));
  };
  if (head.empty()) {
    return split_moves(game, text);
  }
  if (const auto position = before_keyword(head)) {
    return position->empty() ? split_moves(game, text) : split_after(*position);
  }
  std::string_view words = head;
  if (!needs_position && begins_with_a_first_move(game, move_in_word(game, take_word(words)))) {
    // Where moves are numbers, a position may begin like a line of moves.
    const bool is_position = has_numbers_for_moves(game) && is_a_position(game, head) &&
                             legal_plies(game, "", head) == 0;
    return is_position ? split_after(head) : split_moves(game, text);
  }
  if (is_a_position(game, head)) {
    return split_after(head);
  }
  const std::string_view position = longest_position(game, head);
  if (!position.empty() && may_follow(position, text.substr(position.size()))) {
    return split_after(position);
  }
  return needs_position || !position.empty() || looks_like_a_position(head)
             ? WrittenLine{std::string(head)}
             : split_moves(game, text);
}

}  // namespace

WrittenLine split_line(const AnyGame& game, std::string_view text) {
  return split_any(game, text, false);
}

WrittenLine split_position(const AnyGame& game, std::string_view text) {
  if (is_a_position(game, text)) {
    return {std::string(trim(text))};
  }
  return split_any(game, text, true);
}

WrittenLine split_moves(const AnyGame& game, std::string_view text) {
  WrittenLine line;
  take_keyword(text, "moves");
  add_moves_and_remarks(game, text, line);
  return line;
}

std::string_view move_in_word(const AnyGame& game, std::string_view word) {
  constexpr auto kSigns =
      std::to_array<std::string_view>({"=", "+=", "=+", "+-", "-+", "+/-", "-/+", "+/=", "=/+"});
  // A question mark may stand for what a secret move hides.
  word = game.has_secrets() ? without_move_number(word)
                            : without_marks(without_move_number(without_marks(word)));
  const bool is_annotation =
      word.starts_with('$') || std::ranges::count(kSigns, word) > 0 ||
      (word.size() < 4 && parse_integer(word) && !has_numbers_for_moves(game));
  return is_annotation ? "" : word;
}

bool begins_with_a_first_move(const AnyGame& game, std::string_view word) {
  const AnyState start = game.start();
  for (std::size_t length = 2; length < std::min(word.size(), kLongestJoinedMove + 1); ++length) {
    if (game.parse_move(start, word.substr(0, length))) {
      return true;
    }
  }
  return game.parse_move(start, word).has_value();
}

bool spells_moves_with(const AnyGame& game, std::string_view characters) {
  const std::vector<AnyMove> moves = game.legal_moves(game.start());
  return !moves.empty() &&
         game.move_text(moves.front()).find_first_of(characters) != std::string::npos;
}

bool names_a_cell(std::string_view word) {
  const auto is_cell = [](unsigned char column, unsigned char row) {
    return std::isalpha(column) != 0 && std::isdigit(row) != 0;
  };
  return std::ranges::adjacent_find(word, is_cell) != word.end();
}

bool is_a_pass(std::string_view word) {
  return std::ranges::any_of(
      std::to_array<std::string_view>({"pa", "ps", "--", kPassText}),
      [&](std::string_view pass) { return equal_ignoring_case(word, pass); });
}

}  // namespace ludolab
