#include <algorithm>

#include <fmt/format.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

constexpr std::string_view kBeforeMoves = " moves ";

/// Takes a position off the start of a line: Othello's, or any that `moves` follows.
std::string take_position(std::string_view& line, const LoadedGame& game) {
  std::string_view rest = line;
  const std::string_view cells = take_word(rest);
  if (is_othello(game) && cells.size() > 32 &&
      cells.find_first_not_of("-.XOxo*") == std::string_view::npos) {
    std::string position = fmt::format("{} {}", cells, take_word(rest));
    std::ranges::replace(position, '.', '-');
    std::ranges::replace(position, '*', 'X');
    line = rest.starts_with("moves") ? rest.substr(kBeforeMoves.size() - 2) : rest;
    return position;
  }
  const std::size_t end = (std::string(line) + ' ').find(kBeforeMoves);
  std::string position(line.substr(0, end == std::string::npos ? 0 : end));
  line.remove_prefix(end == std::string::npos ? 0 : end + kBeforeMoves.size() - 1);
  return position;
}

/// Without a result or a score at its end. Where chance moves, numbers are moves.
std::string without_result(std::string_view line, const LoadedGame& game, Record& record) {
  std::string spaced(line);
  std::ranges::replace(spaced, ',', ' ');
  std::vector<std::string_view> words = split_words(spaced);
  for (; !words.empty(); words.pop_back()) {
    const auto winners = winners_in(words.back(), game);
    if (!winners && words.back() != "*" &&
        (game.rules->has_chance() || !parse_real(words.back()))) {
      break;
    }
    record.winners = winners ? winners : record.winners;
  }
  return fmt::to_string(fmt::join(words, " "));
}

/// A semicolon begins a remark, unless it stands between the moves of a game.
std::string without_remark(std::string line) {
  line.resize(std::min({line.find_first_of("#%"), line.find("//"), line.size()}));
  const std::vector<std::string_view> parts = split(line, ';');
  const auto is_one_move = [](std::string_view part) {
    return split_words(part).size() == 1 && names_a_cell(trim(part).substr(0, 2));
  };
  if (parts.size() > 1 && is_one_move(parts[0]) && is_one_move(parts[1])) {
    std::ranges::replace(line, ';', ' ');
  }
  return line.substr(0, line.find(';'));
}

}  // namespace

void add_transcript(std::string_view text, const LoadedGame& game, Record& record) {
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

void read_transcripts(TextStream& text, const LoadedGame& game, const RecordSink& sink) {
  for (bool has_begun = false; !text.at_end();) {
    Record record{.line = text.line()};
    const std::string whole = without_remark(text.take_line());
    std::string_view line = trim(whole);
    record.position = take_position(line, game);
    add_transcript(without_result(line, game, record), game, record);
    const std::vector<Record::Word>& moves = record.moves;
    const auto looks_like_a_game = [&] {
      return !moves.empty() && (names_a_cell(moves.front().text) ||
                                game.rules->parse_move(game.rules->start(), moves.front().text) ||
                                std::ranges::any_of(moves, [&](const Record::Word& word) {
                                  return is_a_first_move(word.text, game);
                                }));
    };
    // What comes before the first game is its title.
    has_begun = has_begun || !record.position.empty() || looks_like_a_game();
    if (has_begun && (!moves.empty() || !record.position.empty())) {
      sink(record);
    }
  }
}

std::string transcript_entry(const Entry& entry) {
  const GameRecord& game = entry.record;
  std::vector<std::string> moves = game.column(&PlyRecord::move);
  if (is_othello(entry.game)) {
    // Only a move after it implies a pass.
    if (!moves.empty() && moves.back() == kPassText) {
      moves.back() = "PA";
    }
    std::erase(moves, kPassText);
  }
  const bool needs_its_start = !game.start_position.empty() || moves.empty();
  return fmt::format(
      "{}{}{}\n",
      game.start_position.empty() && moves.empty() ? game.final_position : game.start_position,
      needs_its_start ? kBeforeMoves : "", fmt::join(moves, is_othello(entry.game) ? "" : " "));
}

std::string obf_entry(const Entry& entry) { return entry.record.final_position + ";\n"; }

}  // namespace ludolab::records
