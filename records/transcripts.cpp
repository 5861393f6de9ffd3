#include <algorithm>

#include <fmt/format.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/results.hpp"

namespace ludolab::records {
namespace {

constexpr std::string_view kBeforeMoves = " moves ";

/// Takes a position off the start of a line: Othello's, or any that `moves` follows.
std::string take_position(std::string_view& line, const LoadedGame& game) {
  std::string_view rest = line;
  const std::string_view cells = take_word(rest);
  if (is_othello(game) && cells.size() > 32 &&
      cells.find_first_not_of("-XOxo") == std::string_view::npos) {
    std::string position = fmt::format("{} {}", cells, take_word(rest));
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

}  // namespace

void read_transcripts(TextStream& text, const LoadedGame& game, const RecordSink& sink) {
  for (bool has_begun = false; !text.at_end();) {
    Record record{.line = text.line()};
    const std::string whole = text.take_line();
    std::string_view line = trim(
        std::string_view(whole).substr(0, std::min(whole.find_first_of("#;%"), whole.find("//"))));
    record.position = take_position(line, game);
    const auto [moves, name_from] = split_transcript(without_result(line, game, record));
    record.name_from = name_from;
    for (const std::string& move : moves) {
      record.add_move(move, record.line);
    }
    const auto is_a_first_move = [&](const std::string& word) {
      return names_a_cell(word) || game.rules->parse_move(game.rules->start(), word);
    };
    // What comes before the first game is its title.
    has_begun =
        has_begun || !record.position.empty() || (!moves.empty() && is_a_first_move(moves.front()));
    if (has_begun && (!moves.empty() || !record.position.empty())) {
      sink(record);
    }
  }
}

std::string transcript_entry(const Entry& entry) {
  const GameRecord& game = entry.record;
  std::vector<std::string> moves = game.column(&PlyRecord::move);
  if (is_othello(entry.game)) {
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
