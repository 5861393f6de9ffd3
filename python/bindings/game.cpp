#include "game.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::python {

const std::shared_ptr<const rl::Encoding>& SharedGame::encoding() {
  if (!encoding_) {
    encoding_ = loaded_.make_encoding();
  }
  return encoding_;
}

std::size_t SharedGame::checked_batch_size(std::string_view name, std::int64_t size) {
  constexpr std::size_t kMostPositions = 1 << 20;
  constexpr std::size_t kMostNumbers = std::size_t{1} << 31;
  const std::size_t most = std::min(
      kMostPositions, kMostNumbers / (encoding()->observation_size() + encoding()->actions()));
  return checked({name, {1, static_cast<std::int64_t>(most)}}, size);
}

std::vector<rl::LegalMove> GameState::legal() const {
  std::vector<rl::LegalMove> moves;
  if (const Seat mover = line.to_move(); mover != kNobody) {
    game->encoding()->list_legal(line.state(), mover, moves);
    std::ranges::sort(moves, {}, &rl::LegalMove::action);
  }
  return moves;
}

AnyMove GameState::move_of(const MoveName& name) const {
  if (const auto* const text = std::get_if<std::string>(&name)) {
    const auto move =
        line.to_move() == kNobody ? std::nullopt : line.game().parse_move(line.state(), *text);
    if (!move) {
      line.refuse(*text);
    }
    return *move;
  }
  const std::int64_t action = std::get<std::int64_t>(name);
  const std::vector<rl::LegalMove> moves = legal();
  const auto found = std::ranges::find(moves, action, &rl::LegalMove::action);
  if (found != moves.end()) {
    return found->move;
  }
  constexpr std::size_t kMostListed = 12;
  std::vector<int> listed(std::min(moves.size(), kMostListed));
  std::ranges::transform(std::span(moves).first(listed.size()), listed.begin(),
                         &rl::LegalMove::action);
  throw InputError(fmt::format("action {} is not legal; {}{}{}", action,
                               moves.empty() ? "the game is over" : "these are: ",
                               join(listed, ", "), moves.size() > listed.size() ? ", ..." : ""));
}

void GameState::check_game(const SharedGame& expected) const {
  if (*game != expected) {
    throw InputError(fmt::format("the state's game, {}, has other rules than {}",
                                 game->loaded().spec, expected.loaded().spec));
  }
}

}  // namespace ludolab::python
