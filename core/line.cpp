#include "ludolab/core/line.hpp"

#include <fmt/core.h>

#include "ludolab/core/error.hpp"
#include "ludolab/core/text.hpp"

namespace ludolab {

void Line::play_text(std::string_view move) {
  if (const auto parsed = game_->parse_move(state_, move)) {
    play(*parsed);
    return;
  }
  const std::string wrong = fmt::format("move {}, {},", moves_.size() + 1, quote(move));
  if (to_move() == kNobody) {
    throw InputError(wrong + " comes after the end of the game");
  }
  throw InputError(fmt::format("{} is not {}; {}", wrong,
                               to_move() == kChance ? "a chance outcome, which is due" : "legal",
                               suggest(move, move_texts(*game_, game_->legal_moves(state_)))));
}

std::vector<std::string> move_texts(const AnyGame& game, std::span<const AnyMove> moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const AnyMove move : moves) {
    texts.push_back(game.move_text(move));
  }
  return texts;
}

}  // namespace ludolab
