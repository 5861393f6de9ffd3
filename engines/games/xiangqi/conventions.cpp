#include "ludolab/engines/games/xiangqi/conventions.hpp"

#include <algorithm>
#include <cstdint>

#include "ludolab/util/text.hpp"

namespace ludolab::xiangqi {
namespace {

/// Adds `shift` to each rank of a move. Fairy-Stockfish counts ranks from 1, and others from 0.
std::string with_ranks_shifted(std::string_view move, int shift) {
  std::string shifted;
  while (!move.empty()) {
    if (const auto rank = take_number(move)) {
      shifted += std::to_string(std::int64_t{*rank} + shift);
    } else {
      shifted += move.front();
      move.remove_prefix(1);
    }
  }
  return shifted;
}

/// XBoard writes the horse as H and the elephant as E, where FEN has N and B.
std::string with_xboard_letters(std::string_view position) {
  std::string fen(position);
  const auto board_end = std::find(fen.begin(), fen.end(), ' ');
  for (const auto* letters : {"nh", "be", "NH", "BE"}) {
    std::replace(fen.begin(), board_end, letters[0], letters[1]);
  }
  return fen;
}

}  // namespace

engines::Conventions engine_conventions() {
  const engines::Coordinates ranks_from_one = {
      [](std::string_view move) { return with_ranks_shifted(move, 1); },
      [](std::string_view move) { return with_ranks_shifted(move, -1); }};
  return {.title = "Xiangqi",
          .uci = {.variant = "xiangqi",
                  .speaks_ucci = true,
                  .alternative = ranks_from_one,
                  .assumption = "count ranks from 0"},
          .xboard = {.variant = "xiangqi", .write_position = with_xboard_letters}};
}

}  // namespace ludolab::xiangqi
