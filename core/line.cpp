#include "ludolab/core/line.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

std::string set_up_text(const AnyGame& game, const AnyState& start) {
  return game.hash(start) == game.hash(game.start()) ? "" : game.position_text(start);
}

Line::Line(const AnyGame& game, const AnyState& start)
    : game_(&game), start_(start), state_(start) {
  history_.reset(game, start, {});
}

void Line::play(AnyMove move) {
  game_->play(state_, move);
  moves_.push_back(move);
  history_.push(*game_, move, state_);
  const auto third = history_.third_occurrence(*game_, state_);
  repetition_ = third ? std::optional(third->outcome) : std::nullopt;
}

void Line::play_text(std::string_view move) {
  if (to_move() == kNobody) {
    refuse(move);
  }
  play_text_regardless(move);
}

void Line::play_text_regardless(std::string_view move) {
  const std::optional<AnyMove> parsed = game_->parse_move(state_, move);
  if (!parsed) {
    refuse(move);
  }
  play(*parsed);
}

void Line::undo(std::size_t plies) {
  const Line whole = std::exchange(*this, Line(*game_, start_));
  for (std::size_t ply = 0; ply + plies < whole.moves_.size(); ++ply) {
    play(whole.moves_[ply]);
  }
}

Line Line::view(Seat seat) const {
  if (to_move() == kNobody) {
    return *this;
  }
  Line seen(*game_, game_->view(start_, seat));
  for (const AnyMove move : view_moves(*game_, start_, moves_, seat)) {
    seen.play(move);
  }
  return seen;
}

std::vector<AnyMove> Line::legal_moves() const {
  return repetition_ ? std::vector<AnyMove>() : game_->legal_moves(state_);
}

std::optional<std::string> Line::ambiguity_of(std::string_view move) const {
  std::vector<std::string> meant = move_texts(*game_, game_->readings(state_, move));
  if (meant.size() < 2) {
    return std::nullopt;
  }
  std::ranges::sort(meant);
  return "is ambiguous: it could be " + list_of(meant, "or");
}

void Line::refuse(std::string_view move) const {
  const std::string wrong = fmt::format("move {}, {},", moves_.size() + 1, quote(move));
  if (to_move() == kNobody) {
    throw InputError(wrong + " comes after the end of the game");
  }
  if (const auto complaint = ambiguity_of(move)) {
    throw InputError(wrong + ' ' + *complaint);
  }
  const std::vector<std::string> legal = move_texts(*game_, legal_moves());
  // A move that lacks its last part is nearer to its completions than to any other.
  std::vector<std::string> completions;
  std::ranges::copy_if(legal, std::back_inserter(completions), [&](const std::string& text) {
    return move.size() > 1 && text.size() > move.size() + 2 && text.starts_with(move);
  });
  throw InputError(fmt::format("{} is not {}; {}", wrong,
                               to_move() == kChance ? "a chance outcome, which is due" : "legal",
                               suggest(move, completions.empty() ? legal : completions)));
}

std::vector<AnyMove> view_moves(const AnyGame& game, AnyState start, std::span<const AnyMove> moves,
                                Seat seat) {
  std::vector<AnyMove> seen;
  seen.reserve(moves.size());
  for (const AnyMove move : moves) {
    seen.push_back(game.view_move(start, move, seat));
    game.play(start, move);
  }
  return seen;
}

std::vector<std::string> move_texts(const AnyGame& game, std::span<const AnyMove> moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const AnyMove move : moves) {
    texts.push_back(game.move_text(move));
  }
  return texts;
}

std::string outcome_text(const Outcome& outcome) {
  const std::vector<Seat> winners = outcome.winning_seats();
  if (winners.empty()) {
    return fmt::format("a draw ({})", outcome.reason);
  }
  const bool alone = winners.size() == 1;
  return fmt::format("{} {} {} ({})", alone ? "seat" : "seats", join(winners, ", "),
                     alone ? "wins" : "win", outcome.reason);
}

Line line_at(const AnyGame& game, std::string_view position) {
  return position.empty() ? Line(game) : Line(game, game.parse_position(position));
}

}  // namespace ludolab
