#include "ludolab/records/games/othello/conventions.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "ludolab/core/notation.hpp"
#include "ludolab/core/written_line.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/games/othello/ggf.hpp"
#include "ludolab/records/games/othello/result.hpp"
#include "ludolab/records/games/othello/sgf.hpp"
#include "ludolab/records/games/othello/wthor.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/transcripts.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::othello {
namespace {

/// Reads `B+4`, or the discs of both sides with Black's first.
std::optional<std::uint8_t> parse_disc_result(std::string_view result) {
  if (result.starts_with("B+") || result.starts_with("W+")) {
    return records::winners_by(result.front() == 'B' ? 1 : -1);
  }
  const auto score = records::parse_final_score(result);
  if (!score || score->first + score->second <= 1) {
    return std::nullopt;
  }
  return records::winners_by(static_cast<double>(score->first - score->second));
}

/// Whether the word is a pass, or begins with a cell, perhaps after a pass.
bool resembles_a_cell(std::string_view word) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(word[at]); };
  return is_a_pass(word) ||
         (word.size() > 1 && std::isalpha(byte(0)) != 0 && std::isdigit(byte(1)) != 0) ||
         (word.size() > 3 && std::isalpha(byte(2)) != 0 && std::isdigit(byte(3)) != 0 &&
          is_a_pass(word.substr(0, 2)));
}

/// The next move implies a pass, so only a pass that ends the game is written.
std::string write_joined_moves(const records::Entry& entry) {
  const std::vector<PlyRecord>& plies = entry.record.plies;
  std::string text;
  for (const PlyRecord& ply : plies) {
    if (ply.move != kPassText) {
      text += ply.move;
    }
  }
  return !plies.empty() && plies.back().move == kPassText ? text + "PA" : text;
}

std::vector<std::string> write_pgn_moves(const records::Entry& entry) {
  std::vector<std::string> moves = entry.moves();
  std::replace(moves.begin(), moves.end(), kPassText, std::string_view("--"));
  return moves;
}

std::string write_obf(const records::Entry& entry) { return entry.record.final_position + ";\n"; }

constexpr records::Format kObf = {
    .name = "obf", .title = "OBF", .read = records::read_transcripts, .write = write_obf};
constexpr std::array kOthelloFormats = {kGgf,   records::kSgf, kObf,
                                        kWthor, kWthorPlayers, kWthorTournaments};
constexpr std::array kOthelloNotations = {records::Notation{"coordinates", write_pgn_moves}};
constexpr auto kUnreadOthelloFormats = std::to_array<records::UnreadFormat>(
    {{"XADE", "it is Edax's own book or weights, which are not read"}});

}  // namespace

records::Conventions record_conventions() {
  return {.title = "Othello",
          .formats = kOthelloFormats,
          .white_seat = 1,
          .parse_result = parse_disc_result,
          .pgn = {.notations = kOthelloNotations},
          .transcript = {.joined_move_length = 2,
                         .write_moves = write_joined_moves,
                         .resembles_move = resembles_a_cell},
          .sgf = sgf_conventions(),
          .komi_winners = winners_with_komi,
          .unread_formats = kUnreadOthelloFormats};
}

}  // namespace ludolab::othello
