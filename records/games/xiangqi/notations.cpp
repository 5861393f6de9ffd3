#include "ludolab/records/games/xiangqi/notations.hpp"

#include "ludolab/core/games/xiangqi/written_moves.hpp"
#include "ludolab/core/replay.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::xiangqi {
namespace {

/// Replays the game, since a notation that names the piece needs each position.
std::vector<std::string> moves_by_piece(const records::Entry& entry,
                                        std::string (*write)(const Xiangqi::State&,
                                                             Xiangqi::Move)) {
  const Replay replay(*entry.game.rules, entry.record);
  std::vector<std::string> moves(replay.moves.size());
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    moves[ply] =
        write(replay.states[ply].as<Xiangqi::State>(), decode<Xiangqi::Move>(replay.moves[ply]));
  }
  return moves;
}

}  // namespace

std::vector<std::string> iccs_moves(const records::Entry& entry) {
  std::vector<std::string> moves = entry.moves();
  for (std::string& move : moves) {
    move = uppercase(move).insert(std::min<std::size_t>(2, move.size()), "-");
  }
  return moves;
}

std::vector<std::string> wxf_moves(const records::Entry& entry) {
  return moves_by_piece(entry, wxf_text);
}

std::vector<std::string> chinese_moves(const records::Entry& entry) {
  return moves_by_piece(entry, chinese_text);
}

std::vector<std::string> algebraic_moves(const records::Entry& entry) {
  return moves_by_piece(entry, algebraic_text);
}

}  // namespace ludolab::xiangqi
