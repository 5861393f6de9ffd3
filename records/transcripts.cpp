#include "ludolab/records/transcripts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {
namespace {

constexpr std::string_view kBeforeMoves = " moves ";

/// Removes a position from the start of a line: one in the game's customary form, or any that the
/// word `moves` follows.
std::string take_position(std::string_view& line, const GameBinding& game) {
  if (const auto take = game.conventions.transcript.take_position) {
    if (std::optional<std::string> position = take(line)) {
      return *std::move(position);
    }
  }
  const std::size_t end = (std::string(line) + ' ').find(kBeforeMoves);
  std::string position(line.substr(0, end == std::string::npos ? 0 : end));
  line.remove_prefix(end == std::string::npos ? 0 : end + kBeforeMoves.size() - 1);
  return position;
}

/// Removes a trailing result or score, and stores the result. In a game with chance, a trailing
/// number is a move.
std::string without_result(std::string_view line, const GameBinding& game, Record& record) {
  std::string spaced(line);
  std::replace(spaced.begin(), spaced.end(), ',', ' ');
  std::vector<std::string_view> words = split_words(spaced);
  for (; !words.empty(); words.pop_back()) {
    const auto winners = parse_result(words.back(), game);
    if (!winners && words.back() != "*" &&
        (game.rules->has_chance() || !parse_real(words.back()))) {
      break;
    }
    record.winners = winners ? winners : record.winners;
  }
  return words.empty() ? "" : std::string(words.front().begin(), words.back().end());
}

/// A semicolon begins a comment, unless it stands between the moves of a game.
std::string without_comment(std::string line) {
  line.resize(std::min({line.find_first_of("#%"), line.find("//"), line.size()}));
  const std::vector<std::string_view> parts = split(line, ';');
  const auto is_one_move = [](std::string_view part) {
    return split_words(part).size() == 1 && names_a_cell(trim(part).substr(0, 2));
  };
  if (parts.size() > 1 && is_one_move(parts[0]) && is_one_move(parts[1])) {
    std::replace(line.begin(), line.end(), ';', ' ');
  }
  return line.substr(0, line.find(';'));
}

}  // namespace

void add_transcript(std::string_view text, const GameBinding& game, Record& record) {
  const auto [words, name_from] = split_transcript(text);
  for (std::size_t index = 0; index < words.size(); ++index) {
    record.name_from = index == name_from ? record.moves.size() : record.name_from;
    const bool is_a_move_number =
        !game.rules->has_chance() && parse_integer(words[index]) && words[index].size() < 4;
    if (!is_a_move_number) {
      record.add_move(words[index], record.line);
    }
  }
}

void read_transcripts(TextStream& text, const GameBinding& game, const RecordSink& sink) {
  for (bool has_begun = false; !text.at_end();) {
    Record record{.line = text.line()};
    const std::string whole = without_comment(text.take_line());
    std::string_view line = trim(whole);
    record.position = take_position(line, game);
    add_transcript(without_result(line, game, record), game, record);
    const std::vector<Record::Word>& moves = record.moves;
    const auto looks_like_a_game = [&] {
      return !moves.empty() &&
             (names_a_cell(moves.front().text) ||
              game.rules->parse_move(game.rules->start(), moves.front().text) ||
              std::any_of(moves.begin(), moves.end(), [&](const Record::Word& word) {
                return is_a_first_move(word.text, game);
              }));
    };
    // Lines before the first game are the file's title.
    has_begun = has_begun || !record.position.empty() || looks_like_a_game();
    if (has_begun && (!moves.empty() || !record.position.empty())) {
      sink(record);
    }
  }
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
