#include "ludolab/records/games/othello/conventions.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/games/othello/ggf.hpp"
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

/// Reads a board as OBF has it: a letter for each cell, and then the side to move.
std::optional<std::string> take_board(std::string_view& line) {
  constexpr std::size_t kHalfTheCells = 32;
  constexpr std::string_view kMoves = "moves";
  std::string_view rest = line;
  const std::string_view cells = take_word(rest);
  if (cells.size() <= kHalfTheCells ||
      cells.find_first_not_of("-.XOxo*") != std::string_view::npos) {
    return std::nullopt;
  }
  std::string position = fmt::format("{} {}", cells, take_word(rest));
  std::replace(position.begin(), position.end(), '.', '-');
  std::replace(position.begin(), position.end(), '*', 'X');
  line = rest.substr(rest.starts_with(kMoves) ? kMoves.size() : 0);
  return position;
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
constexpr std::array kOthelloFormats = {kGgf, records::kSgf, kObf, kWthor, kWthorPlayers};
constexpr std::array kOthelloNotations = {records::Notation{"coordinates", write_pgn_moves}};

}  // namespace

records::Conventions record_conventions() {
  return {.title = "Othello",
          .formats = kOthelloFormats,
          .white_seat = 1,
          .parse_result = parse_disc_result,
          .pgn = {.notations = kOthelloNotations},
          .transcript = {.joined_move_length = 2,
                         .take_position = take_board,
                         .write_moves = write_joined_moves},
          .sgf = sgf_conventions()};
}

}  // namespace ludolab::othello
