#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/any_game.hpp"

namespace ludolab {

/// A game so far: where it started, its moves, and where they lead.
class Line {
 public:
  explicit Line(const AnyGame& game) : Line(game, game.start()) {}
  Line(const AnyGame& game, const AnyState& start) : game_(&game), start_(start), state_(start) {}

  /// The move must be legal.
  void play(AnyMove move) {
    game_->play(state_, move);
    moves_.push_back(move);
  }

  /// Throws an InputError that names a wrong move, its place and the legal ones.
  void play_text(std::string_view move);

  [[nodiscard]] const AnyState& start() const { return start_; }
  [[nodiscard]] const AnyState& state() const { return state_; }
  [[nodiscard]] const std::vector<AnyMove>& moves() const { return moves_; }
  [[nodiscard]] Seat to_move() const { return game_->to_move(state_); }

 private:
  const AnyGame* game_;
  AnyState start_;
  AnyState state_;
  std::vector<AnyMove> moves_;
};

std::vector<std::string> move_texts(const AnyGame& game, std::span<const AnyMove> moves);

}  // namespace ludolab
