#include <algorithm>

#include <fmt/format.h>

#include "ludolab/core/games/xiangqi/written_moves.hpp"
#include "ludolab/core/notation.hpp"
#include "ludolab/core/replay.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/search/centipawns.hpp"

namespace ludolab::records {
namespace {

constexpr std::size_t kPgnWidth = 80;

std::string tag_line(std::string_view name, std::string_view value) {
  std::string text = fmt::format("[{} \"", name);
  for (const char letter : value) {
    text += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string(1, letter);
  }
  return text + "\"]\n";
}

std::string_view result_of(const Entry& entry) {
  const Outcome outcome = entry.record.outcome();
  if (entry.is_unfinished() || entry.record.seats() != 2) {
    return "*";
  }
  if (outcome.won_by(0) == outcome.won_by(1)) {
    return "1/2-1/2";
  }
  return outcome.won_by(white_seat(entry.game)) ? "1-0" : "0-1";
}

std::vector<std::string> written_in(std::string_view notation, const Entry& entry) {
  std::vector<std::string> moves = entry.record.column(&PlyRecord::move);
  if (is_othello(entry.game)) {
    std::ranges::replace(moves, kPassText, "--");
  }
  if (!is_xiangqi(entry.game) || notation == "iccs") {
    return moves;
  }
  const auto by_piece = notation == "wxf" ? xiangqi::wxf_text : xiangqi::algebraic_text;
  const auto write = notation == "chinese" ? xiangqi::chinese_text : by_piece;
  const Replay replay(*entry.game.rules, entry.record);
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    moves[ply] = write(replay.states[ply].as<xiangqi::Xiangqi::State>(),
                       decode<xiangqi::Xiangqi::Move>(replay.moves[ply]));
  }
  return moves;
}

/// As cutechess has it: the mover's score in pawns, the depth and the time.
std::string search_comment(const PlyRecord& ply) {
  const std::string search =
      ply.score ? fmt::format("{:+.2f}/{} ", engines::to_centipawns(*ply.score) / 100.0, ply.depth)
                : "";
  return fmt::format("{{{}{:.3f}s}}", search, static_cast<double>(ply.microseconds) / 1e6);
}

/// A number comes first, and then whenever the turn comes back to seat 0.
std::string numbered_moves(std::string_view notation, const Entry& entry) {
  const std::vector<std::string> moves = written_in(notation, entry);
  std::string text;
  Seat last_seat = 0;
  for (int number = 0, ply = 0; const PlyRecord& played : entry.record.plies) {
    if (ply == 0 || (played.mover == 0 && last_seat != 0)) {
      text += fmt::format("{}{} ", ++number, played.mover > 0 ? "..." : ".");
    }
    last_seat = played.mover == kChance ? last_seat : played.mover;
    text += moves[ply++] + ' ';
    if (entry.with_search && (played.score || played.microseconds > 0)) {
      text += search_comment(played) + ' ';
    }
  }
  return text;
}

}  // namespace

std::string pgn_entry(const Entry& entry) {
  const GameRecord& game = entry.record;
  const Seat white = white_seat(entry.game);
  std::string date = entry.run.kind == kImportRun ? "????.??.??" : entry.run.started.substr(0, 10);
  std::ranges::replace(date, '-', '.');
  std::string text = tag_line("Event", fmt::format("ludolab run {}", entry.run.id)) +
                     tag_line("Site", "?") + tag_line("Date", date) +
                     tag_line("Round", fmt::to_string(game.slot.index + 1)) +
                     tag_line("White", entry.name(white)) +
                     tag_line("Black", game.seats() > 1 ? entry.name(1 - white) : "?") +
                     tag_line("Result", result_of(entry));
  for (Seat seat = 2; seat < game.seats(); ++seat) {
    text += tag_line(fmt::format("Seat{}", seat), entry.name(seat));
  }
  if (game.seats() != 2 && !entry.is_unfinished()) {
    text += tag_line("Winners", fmt::to_string(fmt::join(game.outcome().winning_seats(), " ")));
  }
  if (is_xiangqi(entry.game)) {
    text += tag_line("Red", entry.name(0)) + tag_line("Game", "Chinese Chess") +
            tag_line("Variant", "xiangqi");
  }
  text += tag_line("LudolabGame", entry.run.game) + tag_line("Termination", game.reason) +
          tag_line("PlyCount", fmt::to_string(game.plies.size()));
  if (game.opening_plies > 0) {
    text += tag_line("OpeningPlies", fmt::to_string(game.opening_plies));
  }
  if (!game.start_position.empty()) {
    text += tag_line("SetUp", "1") + tag_line("FEN", game.start_position);
  }
  return fmt::format(
      "{}\n{}\n\n", text,
      wrap(numbered_moves(entry.notation, entry) + std::string(result_of(entry)), kPgnWidth));
}

std::string wxf_entry(const Entry& entry) {
  const std::string& position = entry.record.start_position;
  return fmt::format(
      "FORMAT  WXF\nRED     {} ;\nBLACK   {} ;\nRESULT  {}\n{}START{{\n{}\n}}END\n\n",
      entry.name(0), entry.name(1), result_of(entry),
      position.empty() ? "" : fmt::format("FEN     {}\n", position),
      wrap(numbered_moves("wxf", entry), kPgnWidth));
}

}  // namespace ludolab::records
