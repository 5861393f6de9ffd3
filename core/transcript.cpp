#include "ludolab/core/transcript.hpp"

#include <algorithm>
#include <cctype>
#include <string>

#include "ludolab/core/notation.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kLongestJoinedMove = 12;

std::string_view respelt(std::string_view move) {
  const std::string word = lowercase(move);
  return word == "pa" || word == "ps" || word == "--" || word == kPassText ? kPassText : move;
}

/// Plays the move if it is legal, now or after a forced pass.
bool try_move(Line& line, std::string_view move) {
  if (line.to_move() == kNobody) {
    return false;
  }
  const AnyGame& game = line.game();
  auto parsed = game.parse_move(line.state(), respelt(move));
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
  const auto parsed = move.size() < 4 ? line.game().parse_move(line.state(), move) : std::nullopt;
  return parsed && !equal_ignoring_case(line.game().move_text(*parsed), move);
}

/// Whether the word looks like a move, or like a mistyped one such as `dd`.
bool could_be_a_move(std::string_view word) {
  return word.find_first_of(kDigits) != std::string_view::npos || respelt(word) == kPassText ||
         (word.size() <= 2 &&
          std::ranges::all_of(word, [](unsigned char letter) { return std::islower(letter); }));
}

}  // namespace

void play_joined_moves(Line& line, std::string_view word) {
  // Until a move has shown how long moves are, a message quotes the whole word.
  std::size_t length = word.size();
  while (!word.empty() && !try_move(line, word)) {
    std::size_t tried = std::min(word.size() - 1, kLongestJoinedMove);
    while (tried > 1 &&
           (is_shorthand(line, word.substr(0, tried)) || !try_move(line, word.substr(0, tried)))) {
      --tried;
    }
    if (tried <= 1) {
      line.play_text(word.substr(0, length));
    }
    length = tried;
    word.remove_prefix(length);
  }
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

bool names_a_cell(std::string_view word) {
  const auto is_cell = [](unsigned char column, unsigned char row) {
    return std::isalpha(column) != 0 && std::isdigit(row) != 0;
  };
  return std::ranges::adjacent_find(word, is_cell) != word.end();
}

bool is_a_pass(std::string_view move) { return respelt(move) == kPassText; }

bool must_pass(const Line& line) {
  const std::vector<AnyMove> legal = line.legal_moves();
  return legal.size() == 1 && line.game().move_text(legal.front()) == kPassText;
}

void play_written_move(Line& line, std::string_view move) {
  if (!try_move(line, move)) {
    line.play_text(move);
  }
}

Transcript split_transcript(std::string_view text) {
  std::string spaced(text);
  for (const std::string_view gap : {",", "\u00a0", "\u3000"}) {
    for (std::size_t at = 0; (at = spaced.find(gap, at)) != std::string::npos;) {
      spaced.replace(at, gap.size(), gap.size(), ' ');
    }
  }
  Transcript transcript;
  std::vector<std::string>& words = transcript.words;
  for (const std::string_view word : split_words(spaced)) {
    if (const std::string_view move = without_move_number(word); !move.empty()) {
      words.emplace_back(move);
    }
  }
  const auto name = std::ranges::find_if_not(words, could_be_a_move);
  if (name != words.begin() && std::none_of(name, words.end(), names_a_cell)) {
    transcript.name_from = name - words.begin();
  }
  return transcript;
}

void play_transcript(Line& line, std::string_view text) {
  const auto [words, name_from] = split_transcript(text);
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index < name_from) {
      play_joined_moves(line, words[index]);
    } else if (!try_move(line, words[index])) {
      break;
    }
  }
}

}  // namespace ludolab
